from crosstopic.cli import main

main()
