test_that("dapply sees each partition whole", {
  expect_identical(values(dapply(people, function(x) data.frame(nrow(x)), "n INT")), 4L)
  numbers <- createDataFrame(data.frame(x = 1:10), numPartitions = 3)
  expect_identical(c(getNumPartitions(people), getNumPartitions(numbers)), c(1L, 3L))
  expect_identical(dapplyCollect(numbers, function(x) data.frame(last = max(x$x)))$last, c(3L, 6L, 10L))
  expect_identical(count(dapply(filter(people, "pay < 0"), function(x) stop("called"), "n INT")), 0)
  expect_identical(dapplyCollect(people, function(x) NULL), data.frame())
})

test_that("gapply sees each group whole, across batches", {
  sparkR.session(spark.sql.execution.arrow.maxRecordsPerBatch = 7)
  withr::defer(sql("RESET spark.sql.execution.arrow.maxRecordsPerBatch"))
  set.seed(2)
  local <- data.frame(a = base::sample(c(1:3, NA), 100, TRUE), b = base::sample(c("x", "y"), 100, TRUE), v = 1:100)
  frame <- createDataFrame(local, numPartitions = 2)
  total <- function(key, x) data.frame(key, total = sum(x$v))
  expected <- sorted(agg(groupBy(frame, "a", "b"), total = sum(frame$v)))
  expect_identical(sorted(gapply(frame, c("a", "b"), total, "a INT, b STRING, total BIGINT")), expected)
  # As on a cluster, where the stage is serialised.
  sparkR.session(spark.vonk.exchange.forceDisk = TRUE)
  withr::defer(sql("RESET spark.vonk.exchange.forceDisk"))
  found <- gapplyCollect(groupBy(frame, frame$a, frame$b), total)
  expect_equal(found[order(found$a, found$b, na.last = FALSE), ], expected, ignore_attr = "row.names")
})

test_that("the results of groups may differ in form", {
  result <- function(key, x) {
    if (key[[1]] == "a") list(NA, factor("low"), 1L) else data.frame(as.Date("2024-01-01"), "high", 2.5)
  }
  expect_identical(
    sorted(gapply(people, "team", result, "day DATE, level STRING, size DOUBLE")),
    data.frame(day = as.Date(c(NA, "2024-01-01")), level = c("low", "high"), size = c(1, 2.5))
  )
})

test_that("a function takes along what it uses, and no more", {
  withr::defer(rm("rate", "is_even", "is_odd", "format.money", envir = globalenv()))
  evalq(envir = globalenv(), {
    rate <- 2
    is_even <- function(n) n == 0 || is_odd(n - 1)
    is_odd <- function(n) n != 0 && is_even(n - 1)
    format.money <- function(x, ...) paste("EUR", rate * unclass(x))
  })
  unused <- "left behind"
  helpers <- list(scale = function(x) x * rate)
  make <- function(offset, ...) {
    function(x) {
      list(c(
        helpers$scale(x$pay) + offset, sum(...), is_even(4), format(structure(1, class = "money")),
        do.call("is_odd", list(1)), exists(paste0("un", "used"))
      ))
    }
  }
  expect_identical(once(make(1, 2, 3)), c("22", "5", "TRUE", "EUR 2", "TRUE", "FALSE"))
  expect_identical(once(function(x) list(exists(paste0("ra", "te")))), FALSE)
})

test_that("a name in a function may also be that of a DataFrame or a Column", {
  pay <- people$pay
  team <- people
  expect_identical(once(function(x) with(x, list(paste(team, pay)))), "a 10.5")
})

test_that("a function may use models and attached packages", {
  withr::local_package("tools")
  model <- lm(pay ~ age, data.frame(age = 1:2, pay = c(2, 4)))
  expect_equal(once(function(x) list(predict(model, x))), 62)
  expect_identical(once(function(x) list(toTitleCase("hello"))), "Hello")
  expect_identical(spark.lapply(1:3, function(i) list(i * 2)), list(list(2), list(4), list(6)))
})

test_that("an error reads as it does in R, and the worker goes on", {
  check <- function(x) stop("no pay for ", x$name)
  before <- once(function(x) list(Sys.getpid()))
  error <- expect_error(once(function(x) check(x)), class = "vonk_error")
  expect_identical(
    conditionMessage(error),
    "An R function failed in a worker.\nError in check(x) : no pay for Ann\nCalls: func -> check"
  )
  expect_identical(once(function(x) list(Sys.getpid())), before)
  expect_error(once(function(x) log("a")), "Error in log(\"a\") : non-numeric argument", fixed = TRUE)
  expect_error(collect(dapply(people, function(x) x, "a INT")), "returned 4 columns, but its schema has 1")
  expect_error(collect(dapply(people, function(x) x["name"], "a INT")), "`a` does not fit its type: it holds character")
  expect_error(collect(dapply(people, function(x) 1, "a INT")), "must return a data.frame")
})

test_that("a worker that dies fails only its query", {
  expect_error(once(function(x) quit(status = 3)), "R_WORKER_EXITED.*exited with code 3")
  expect_identical(head(dapply(people, identity, schema(people)), 1)$name, "Ann")
})
