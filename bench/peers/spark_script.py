import sys

from pyspark.sql import SparkSession

source, output = sys.argv[1:]
# The driver gets the memory that famsql gives it.
spark = SparkSession.builder.master("local[*]").config("spark.driver.memory", "8g").getOrCreate()
spark.read.csv(source, header=True).distinct().createOrReplaceTempView("links")
pairs = "SELECT DISTINCT a.child AS grandchild, b.parent AS grandparent FROM links a JOIN links b ON a.parent = b.child"
spark.sql(pairs).write.mode("overwrite").parquet(output)
