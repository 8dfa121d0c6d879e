from autoplayer.cli.main import main

main()
