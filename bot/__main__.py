import sys

# A worker process loads this file too, and has no need of the bot.
if __name__ == "__main__":
    from bot.cli import main

    sys.exit(main())
