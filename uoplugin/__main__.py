from uoplugin.cli import main

main()
