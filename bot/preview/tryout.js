// This is served at the end of simcord's app.js, and uses its `ui`, `state`, `actions` and `commandPicker`.
{
  document.title = "Shardkeeper try-out";

  const games = Object.assign(document.createElement("button"), {
    id: "games", type: "button", className: "toolbar-button", textContent: "Games",
  });
  // Sent past the composer, which keeps its draft.
  games.addEventListener("click", () => actions.dispatch("send_message", { content: "/welcome" }));
  const channel = Object.assign(document.createElement("button"), {
    id: "channel", type: "button", className: "toolbar-button", textContent: "Other channel",
  });
  channel.addEventListener("click", () => actions.dispatch("send_message", { content: "/channel" }));
  const language = Object.assign(document.createElement("select"), {
    id: "language", className: "toolbar-button", ariaLabel: "Language",
  });
  language.addEventListener("change", () => actions.dispatch("send_message", { content: `/language ${language.value}` }));
  new MutationObserver(() => {
    if (!state.ready || state.pendingAction || !state.snapshot?.languages) return;
    if (!language.length) language.append(...state.snapshot.languages.map((code) => new Option(code)));
    language.value = state.snapshot.language;
  }).observe(ui.app, { attributeFilter: ["aria-busy"] });
  ui.viewer.parentElement.after(language, channel, games);

  const stopped = Object.assign(document.createElement("p"), {
    id: "stopped", role: "alert", hidden: true,
    textContent: "This tab has lost the try-out. If you started it again, the terminal has its new address.",
  });
  ui.toolbar.append(stopped);

  // Above the oldest message, it takes no room from the newest.
  ui.timeline.prepend(ui.historyOlder);

  // Scrolls no further than it must. A message that is taller than the view shows its start.
  const scrollTo = (id) => {
    const message = ui.messageList.querySelector(`[data-message-id="${id}"]`)?.getBoundingClientRect();
    if (!message) return;
    const view = ui.timeline.getBoundingClientRect();
    if (message.top < view.top || message.height > view.height) {
      ui.timeline.scrollTop += Math.floor(message.top - view.top);
    } else if (message.bottom > view.bottom) {
      ui.timeline.scrollTop += Math.ceil(message.bottom - view.bottom);
    }
  };

  // The page stops being busy once its pictures and fonts are in, so heights are final.
  let revealed = null;
  new MutationObserver(() => {
    const reveal = state.snapshot?.reveal;
    if (!state.ready || !reveal || reveal.revision === revealed) return;
    revealed = reveal.revision;
    // The most important goes last, so it wins where not all fit.
    [...reveal.ids].reverse().forEach(scrollTo);
    // simcord puts back the position that it last heard of, and the browser's own event comes a frame later.
    ui.timeline.dispatchEvent(new Event("scroll"));
  }).observe(ui.app, { attributeFilter: ["aria-busy"] });

  // Discord clears a menu when its message is updated, and simcord leaves it selected.
  let cleared = null;
  new MutationObserver(() => {
    const choice = state.lastActionKind === "select" ? state.lastAction?.requestId : null;
    if (!state.ready || state.pendingAction || state.modalHandle || !choice || choice === cleared) return;
    cleared = choice;
    selections.reset();
    localRender();
  }).observe(ui.app, { attributeFilter: ["aria-busy"] });

  // Enter only picks a command from simcord's list. One that is typed in full, and needs no option, runs.
  let typed = null;
  ui.composerForm.addEventListener("keydown", (event) => {
    typed = event.key === "Enter" && event.target === ui.composer ? ui.composer.value.trim().toLowerCase() : null;
  }, true);
  ui.composerForm.addEventListener("keydown", () => {
    const { draft } = commandPicker.status();
    if (draft?.submittable && typed === `/${draft.invocation}`) ui.composerForm.requestSubmit();
  });

  // simcord takes a command that the bot refuses for one that failed, and leaves it in the box. Discord clears it.
  const { receiveAction } = commandPicker;
  commandPicker.receiveAction = (kind, receipt, ...rest) => {
    const wasSent = kind === "run_command" && receipt && !receipt.rejected;
    receiveAction(kind, wasSent ? { ...receipt, settlement: "settled" } : receipt, ...rest);
  };

  new MutationObserver(() => {
    stopped.hidden = !(state.closed || ["error", "uncertain"].includes(state.transport.state));
    ui.toolbar.classList.toggle("in-trouble", !stopped.hidden);
  }).observe(ui.action, { childList: true });
}
