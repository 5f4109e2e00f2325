test_that("files are written and read in each format", {
  for (format in c("parquet", "json", "delta")) {
    path <- tempfile()
    write.df(people, path, format, partitionBy = "team")
    write.df(limit(people, 1), path, format, mode = "append", partitionBy = "team")
    read <- select(read.df(path, format), columns(people))
    expect_equal(sorted(read), collect(people)[c(1, 1:4), ], ignore_attr = TRUE)
  }
  expect_condition_name(write.df(people, path, "delta"), "DELTA_PATH_EXISTS")
})

test_that("a CSV file that R wrote is read from R's working folder", {
  dir.create(folder <- tempfile("odd [folder]"))
  withr::local_dir(folder)
  utils::write.csv(collect(people), "people.csv", row.names = FALSE)
  expect_identical(collect(read.df("people.csv", "csv", header = TRUE, inferSchema = "true")), collect(people))
  expect_identical(collect(read.df("*.csv", "csv", schema(people), header = TRUE)), collect(people))
  write.parquet(people, "copy")
  expect_identical(collect(read.parquet("copy")), collect(people))
  expect_condition_name(read.json("missing.json"), "PATH_NOT_FOUND")
})

test_that("views and tables are made, listed and dropped", {
  createOrReplaceTempView(people, "staff")
  expect_identical(values(sql("SELECT name FROM staff WHERE age > 40")), "Di")
  saveAsTable(people, "kept", "parquet")
  insertInto(people, "kept")
  added <- sql("INSERT INTO kept SELECT * FROM staff")
  collect(added)
  expect_identical(count(tableToDF("kept")), 12)
  expect_identical(tableNames(), list("kept", "staff"))
  expect_identical(values(listColumns("kept")), columns(people))
  expect_identical(c(dropTempView("staff"), tableExists("staff"), tableExists("kept")), c(TRUE, FALSE, TRUE))
  write.json(people, path <- tempfile())
  expect_identical(count(createTable("outside", path, "json")), 4)
  expect_identical(currentDatabase(), "default")
})

test_that("a DataFrame keeps the view that it was made from", {
  createOrReplaceTempView(people, "step")
  raised <- sql("SELECT name, pay + 1 AS pay FROM step")
  createOrReplaceTempView(raised, "step")
  expect_identical(first(raised)$pay, 11.5)
  expect_identical(first(sql("SELECT pay FROM step"))$pay, 11.5)
  whole <- cache(tableToDF("STEP"))
  dropTempView("step")
  expect_identical(first(select(whole, "step.pay"))$pay, 11.5)
  expect_identical(count(join(raised, raised)), 16)
})

test_that("settings are read and changed", {
  sparkR.session(sparkConfig = list(spark.sql.shuffle.partitions = 100000), my.flag = TRUE)
  withr::defer(sql("RESET spark.sql.shuffle.partitions"))
  expect_identical(sparkR.conf("spark.sql.shuffle.partitions")[[1]], "100000")
  expect_identical(sparkR.conf()$my.flag, "true")
  expect_identical(sparkR.conf("no.such", "none"), list(no.such = "none"))
  expect_match(sparkR.version(), "^4[.]1")
})
