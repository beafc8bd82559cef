from geotutor.cli import main

main()
