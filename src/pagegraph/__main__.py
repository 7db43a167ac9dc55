from pagegraph.cli import main

main(prog_name="pagegraph")
