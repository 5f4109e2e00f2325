people <- createDataFrame(data.frame(
  name = c("Ann", "Bob", "Cy", "Di"), age = c(31L, NA, 19L, 45L),
  team = c("a", "b", "a", "b"), pay = c(10.5, 20, 30, 40)
))

values <- function(frame) collect(frame)[[1]]

# The values of a Column for each of the people.
of <- function(column) values(select(people, column))

# The first column of what a function gives for one row.
once <- function(func) dapplyCollect(limit(people, 1), func)[[1]]

sorted <- function(frame) collect(arrange(frame, columns(frame)))

expect_condition_name <- function(code, name) {
  testthat::expect_equal(testthat::expect_error(code, class = "vonk_error")$condition, name)
}
