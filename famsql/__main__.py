from famsql.cli import main

main()
