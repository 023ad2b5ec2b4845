import csv
import sqlite3
import sys

source, store, output = sys.argv[1:]
connection = sqlite3.connect(store)
with open(source, newline="") as file, connection:
    rows = csv.reader(file)
    next(rows)
    connection.execute("CREATE TABLE links (child TEXT, parent TEXT)")
    connection.executemany("INSERT INTO links VALUES (?, ?)", rows)
    connection.execute("CREATE INDEX by_child ON links (child, parent)")
with open(output, "w", newline="") as file:
    writer = csv.writer(file)
    writer.writerow(["grandchild", "grandparent"])
    writer.writerows(
        connection.execute("SELECT DISTINCT a.child, b.parent FROM links a JOIN links b ON a.parent = b.child")
    )
