from v2t_cli.main import main

main()
