plain <- data.frame(
  flag = c(TRUE, NA, FALSE), count = c(-1L, NA, .Machine$integer.max), size = c(0.1, NA, -Inf),
  text = c("caf\u00e9 \U0001F600", NA, ""), day = as.Date(c("1899-12-31", NA, "2024-02-29")),
  time = .POSIXct(c(-1.25, NA, 1700000000.123456))
)
plain$bytes <- list(as.raw(c(0, 255)), NA, raw())

test_that("each type comes back as it went, also through a worker", {
  frame <- createDataFrame(plain)
  types <- vapply(dtypes(frame), `[[`, "", 2)
  expect_equal(types, c("boolean", "int", "double", "string", "date", "timestamp", "binary"))
  expect_identical(collect(frame), plain)
  expect_identical(collect(dapply(frame, identity, schema(frame))), plain)
  expect_identical(collect(createDataFrame(plain[0, 1:6])), plain[0, 1:6])
})

test_that("timestamps keep their microsecond", {
  set.seed(1)
  micros <- c(round(runif(2000, -2e15, 4e15)), -3:3)
  frame <- createDataFrame(data.frame(time = .POSIXct(micros / 1e6)))
  expect_identical(values(selectExpr(frame, "unix_micros(time)")), micros)
})

test_that("a timestamp with no zone keeps its clock time", {
  time <- as.POSIXct("2024-07-01 10:00:00.5", "America/New_York")
  frame <- createDataFrame(data.frame(time), "time TIMESTAMP_NTZ")
  expect_identical(values(selectExpr(frame, "string(time)")), "2024-07-01 10:00:00.5")
  expect_identical(values(dapply(frame, identity, schema(frame))), as.POSIXct("2024-07-01 10:00:00.5", "UTC"))
})

test_that("Spark's other types become R's", {
  row <- collect(sql("SELECT 1Y AS a, 9007199254740992L AS b, 0.1BD AS c, 1.5F AS d, NULL AS e,
                      INTERVAL 90 SECONDS AS f"))
  expect_identical(as.list(row), list(a = 1L, b = 2^53, c = 0.1, d = 1.5, e = NA, f = as.difftime(90, units = "secs")))
  expect_identical(names(collect(sql("SELECT 1 AS a, 2 AS a"))), c("a", "a"))
  expect_error(collect(sql("SELECT INTERVAL 1 YEAR AS wait")), "no type for the column `wait`")
})

test_that("nested values are lists and environments, in both directions", {
  frame <- sql("SELECT * FROM VALUES (array(1L, NULL), map('k', array(2.5D)), named_struct('x', 1, 'y', 'z')),
                (NULL, NULL, NULL), (array(), map(), named_struct('x', NULL, 'y', '')) AS t(a, m, s)")
  rows <- collect(frame)
  expect_identical(rows$a, list(list(1, NA_real_), NA, list()))
  expect_identical(rows$m[[1]]$k, list(2.5))
  expect_identical(rows$s[1:2], list(listToStruct(list(x = 1L, y = "z")), NA))
  as_json <- function(frame) values(toJSON(frame))
  expect_identical(as_json(createDataFrame(rows, schema(frame))), as_json(frame))
  expect_identical(as_json(dapply(frame, identity, schema(frame))), as_json(frame))
  inferred <- coltypes(createDataFrame(rows))
  expect_identical(inferred, c("array<double>", "map<string,array<double>>", "struct<x:int,y:string>"))
})

test_that("createDataFrame takes factors, rows, names and schemas", {
  expect_warning(frame <- createDataFrame(iris[c(1, 150), 4:5]), "Petal_Width")
  expect_identical(collect(frame), data.frame(Petal_Width = c(0.2, 1.8), Species = c("setosa", "virginica")))
  rows <- list(list(1, "a"), list(NULL, "b"))
  expect_identical(columns(createDataFrame(rows)), c("_1", "_2"))
  expect_identical(collect(createDataFrame(rows, c("x", "y"))), data.frame(x = c(1, NA), y = c("a", "b")))
  expect_identical(values(createDataFrame(rows, "x INT, y STRING")), c(1L, NA))
  expect_identical(values(createDataFrame(list(1.25), "x DECIMAL(5, 2)")), 1.25)
  expect_identical(values(createDataFrame(data.frame(x = c(1, NaN)))), c(1, NA))
  expect_identical(count(createDataFrame(list(), structType(structField("x", "array<numeric>")))), 0)
})

test_that("data that does not fit is refused, and not changed", {
  expect_error(createDataFrame(data.frame(x = 1.5), "x INT"), "`x` does not fit")
  expect_error(createDataFrame(data.frame(x = 2^40), "x INT"), "`x` does not fit")
  expect_error(createDataFrame(data.frame(x = "1"), "x INT"), "holds character")
  expect_error(createDataFrame(data.frame(x = NA), "x INT NOT NULL"), "allows none")
  expect_error(createDataFrame(data.frame(x = 1i)), "no type for the complex")
  expect_error(createDataFrame(data.frame(x = 1), "x INT, y INT"), "1 columns")
  expect_error(createDataFrame(data.frame(x = "caf\xe9")), "not valid UTF-8")
  expect_identical(values(createDataFrame(data.frame(x = `Encoding<-`("caf\xe9", "latin1")))), "caf\u00e9")
})

test_that("text that a function changes in place comes back changed", {
  renamed <- dapply(people, function(x) `[<-`(x, 2, "name", "Bo"), schema(people))
  expect_identical(values(renamed), c("Ann", "Bo", "Cy", "Di"))
})

test_that("many batches keep their order", {
  large <- data.frame(id = seq_len(600000), half = seq_len(600000) / 2)
  expect_true(identical(collect(createDataFrame(large, numPartitions = 2)), large))
})
