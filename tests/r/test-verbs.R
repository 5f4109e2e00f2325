test_that("columns are chosen, added and renamed", {
  expect_identical(columns(select(people, "name", people$age + 1L, list("team"))), c("name", "(age + 1)", "team"))
  expect_identical(columns(select(people, "*")), names(people))
  expect_identical(collect(people[people$age > 20, c(1, 3)]), data.frame(name = c("Ann", "Di"), team = c("a", "b")))
  expect_identical(values(subset(people, people$team == "b", "name")), c("Bob", "Di"))
  changed <- mutate(people, twice = people$pay * 2, pay = 0)
  changed$age <- NULL
  changed[["one"]] <- 1L
  expect_identical(as.list(first(changed)), list(name = "Ann", team = "a", pay = 0, twice = 21, one = 1L))
  expect_identical(names(rename(withColumnRenamed(people, "age", "years"), who = people$name))[1:2], c("who", "years"))
  expect_identical(names(drop(people, c("age", "pay"))), c("name", "team"))
  colnames(changed) <- letters[1:5]
  coltypes(changed) <- c(NA, NA, "integer", "character", NA)
  expect_identical(as.list(first(changed))[3:4], list(c = 0L, d = "21.0"))
  expect_identical(dim(people), c(4, 4))
})

test_that("rows are filtered, ordered and cleaned", {
  expect_identical(values(where(people, "age < 40")), c("Ann", "Cy"))
  expect_identical(values(arrange(people, desc(people$age))), c("Di", "Ann", "Cy", "Bob"))
  expect_identical(values(arrange(people, "team", "pay", decreasing = c(TRUE, FALSE))), c("Bob", "Di", "Ann", "Cy"))
  expect_identical(head(people, 2)$name, c("Ann", "Bob"))
  expect_identical(count(dropDuplicates(people, "team")), 2)
  expect_identical(c(nrow(dropna(people)), nrow(dropna(people, "all"))), c(3, 4))
  expect_identical(collect(fillna(people, list(age = 0)))$age, c(31L, 0L, 19L, 45L))
  expect_identical(sum(vapply(randomSplit(people, c(1, 1), 7), count, 0)), 4)
  expect_identical(count(sample(people, FALSE, 1, 3)), 4)
  expect_identical(sorted(repartition(people, 3L, people$team)), collect(people))
  expect_identical(collect(checkpoint(unpersist(persist(coalesce(people, 1), "MEMORY_AND_DISK")))), collect(people))
})

test_that("DataFrames are joined and combined", {
  teams <- createDataFrame(data.frame(team = c("a", "c"), floor = 1:2))
  joined <- join(people, broadcast(teams), people$team == teams$team, "left_outer")
  expect_identical(sorted(select(joined, people$name, teams$team))$team, c("a", NA, "a", NA))
  expect_identical(names(merge(people, teams)), c("name", "age", "team_x", "pay", "team_y", "floor"))
  expect_identical(c(count(merge(people, teams, all = TRUE)), count(crossJoin(people, teams))), c(5, 8))
  expect_identical(c(count(rbind(people, people, people)), count(intersect(people, limit(people, 1)))), c(12, 1))
  expect_identical(sorted(except(people, filter(people, "pay > 20")))$name, c("Ann", "Bob"))
  expect_identical(ncol(unionByName(people, teams, allowMissingColumns = TRUE)), 5L)
  expect_error(rbind(people, teams), "same names")
})

test_that("groups are aggregated", {
  teams <- groupBy(people, "team")
  expect_identical(sorted(count(teams)), data.frame(team = c("a", "b"), count = c(2, 2)))
  expect_identical(sorted(summarize(teams, top = max(people$age), n = n(people$age)))$n, c(2, 1))
  expect_identical(names(agg(teams, pay = "mean", "*" = "count")), c("team", "avg(pay)", "count(1)"))
  expect_identical(sorted(sum(teams))[["sum(pay)"]], c(40.5, 60))
  expect_identical(unlist(collect(max(pivot(groupBy(people), "team", c("b", "a")), "pay"))), c(b = 40, a = 30))
  expect_identical(count(avg(rollup(people, "team"), "pay")), 3)
  expect_identical(count(unpivot(people, "name", c("age", "pay"), "what", "value")), 8)
  expect_equal(corr(people, "pay", "pay"), 1)
  expect_identical(approxQuantile(people, "pay", c(0, 1), 0), list(10.5, 40))
  expect_identical(collect(summary(people, "max"))$age, "45")
  expect_identical(values(sampleBy(people, "team", list(a = 1), 1)), c("Ann", "Cy"))
})

test_that("operators and windows compute as in SparkR", {
  expect_identical(of(-people$age %% 7L * 2 + 1), c(-5, NA, -9, -5))
  expect_identical(of(!(people$age > 20) | people$name %in% c("Bob", "Di")), c(FALSE, TRUE, TRUE, TRUE))
  expect_identical(of(ifelse(isNull(people$age), "?", substr(people$name, 2, 3))), c("nn", "?", "y", "i"))
  expect_identical(of(between(people$pay, c(20, 30))), c(FALSE, TRUE, TRUE, FALSE))
  expect_equal(of(round(log(people$pay, 2)^2, 1)), round(log2(c(10.5, 20, 30, 40))^2, 1))
  expect_identical(of(as.Date("1960-01-02") > date_add(lit(as.Date("1959-12-31")), 1))[[1]], TRUE)
  expect_identical(of(lit(.POSIXct(-1e9 - 0.5)))[[1]], .POSIXct(-1e9 - 0.5))
  by_pay <- orderBy(windowPartitionBy("team"), "pay")
  ranked <- select(people, "name", over(rank(), by_pay), over(sum(people$pay), rowsBetween(by_pay, -Inf, 0)))
  computed <- unname(as.list(collect(arrange(ranked, "name"))[2:3]))
  expect_identical(computed, list(c(1L, 1L, 2L, 2L), c(10.5, 20, 40.5, 60)))
})

test_that("R's own functions still serve R's values", {
  expect_identical(list(sd(c(1, 3, 5)), rank(c(5, 1)), union(1, 2), 2 %in% 1:3), list(2, c(2, 1), c(1, 2), TRUE))
  expect_identical(as.vector(filter(1:3, c(1, 1), sides = 1)), c(NA, 3, 5))
  expect_identical(sort(sample(3)), 1:3)
  expect_identical(SparkR::head(letters, 1), "a")
})

test_that("text stays text", {
  odd <- "it's \"a\" `b`\\'; DROP TABLE t; -- ${x}"
  frame <- createDataFrame(structure(data.frame(odd), names = odd), structType(structField(odd, "string")))
  expect_identical(collect(filter(frame, frame[[odd]] == odd)), structure(data.frame(odd), names = odd))
})

test_that("a mistake fails in the call that makes it, under Spark's name", {
  expect_condition_name(select(people, "nmae"), "UNRESOLVED_COLUMN.WITH_SUGGESTION")
  expect_condition_name(sql("SELEC 1"), "PARSE_SYNTAX_ERROR")
  expect_condition_name(of(people$pay / 0), "DIVIDE_BY_ZERO")
  expect_condition_name(spark.glm(people, pay ~ age), "UNSUPPORTED_FEATURE")
  expect_identical(count(people), 4)
})

test_that("DataFrames and schemas print", {
  expect_output(print(people), "SparkDataFrame[name:string, age:int, team:string, pay:double]", fixed = TRUE)
  expect_output(showDF(people, 1), "| Ann| 31|   a|10.5|", fixed = TRUE)
  expect_output(printSchema(people), "|-- age: integer (nullable = true)", fixed = TRUE)
  expect_output(print(schema(people)), "|-name = \"age\", type = \"IntegerType\", nullable = TRUE", fixed = TRUE)
  expect_output(str(people), "$ age : int  31 NA 19 45", fixed = TRUE)
  expect_output(explain(people), "Physical Plan")
})
