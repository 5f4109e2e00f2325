# Joins and set operations.

join_types <- c(
  inner = 1L, outer = 2L, full = 2L, fullouter = 2L, left = 3L, leftouter = 3L, right = 4L, rightouter = 4L,
  anti = 5L, leftanti = 5L, semi = 6L, leftsemi = 6L, cross = 7L
)

join <- function(x, y, joinExpr = NULL, joinType = NULL) {
  if (!is.null(joinExpr) && !is_column(joinExpr)) {
    stop("`joinExpr` is a condition on columns, such as x$id == y$id.", call. = FALSE)
  }
  type <- join_types[gsub("_", "", tolower(c(joinType, "inner")[[1L]]), fixed = TRUE)]
  if (is.na(type)) {
    stop("`joinType` is one of ", paste(names(join_types), collapse = ", "), ".", call. = FALSE)
  }
  new_dataframe(relation("join",
    left = plan_of(x), right = plan_of(y), join_condition = bytes_of(c(joinExpr)), join_type = type
  ))
}

crossJoin <- function(x, y) join(x, y, joinType = "cross")

# Unlike R's own, this keeps the columns in `by` of both sides, each with its suffix.
merge.SparkDataFrame <- function(x, y, by = intersect(names(x), names(y)), by.x = by, by.y = by, all = FALSE,
                                 all.x = all, all.y = all, sort = TRUE, suffixes = c("_x", "_y"), ...) {
  stopifnot(length(by.x) == length(by.y), length(suffixes) == 2L)
  if (!length(by.x)) {
    return(crossJoin(x, y))
  }
  side <- function(frame, keys, suffix) {
    suffixed <- function(names) paste0(names, base::ifelse(names %in% by, suffix, ""))
    if (anyDuplicated(suffixed(names(frame)))) {
      stop("The suffix ", suffix, " would give two columns one name.", call. = FALSE)
    }
    renamed <- `names<-`(frame, suffixed(names(frame)))
    list(frame = renamed, keys = lapply(suffixed(keys), own_column, x = renamed))
  }
  left <- side(x, by.x, suffixes[[1L]])
  right <- side(y, by.y, suffixes[[2L]])
  type <- c("inner", "left", "right", "full")[[1L + all.x + 2L * all.y]]
  joined <- join(left$frame, right$frame, Reduce(`&`, Map(`==`, left$keys, right$keys)), type)
  if (sort) arrange(joined, right$keys) else joined
}

set_operation <- function(left, right, operator, all, ...) {
  type <- match(operator, c("intersect", "union", "except"))
  relation("set_op", left_input = left, right_input = right, set_op_type = type, is_all = all, ...)
}

combined <- function(x, y, ...) new_dataframe(set_operation(plan_of(x), plan_of(y), ...))

# A balanced tree keeps the plan shallow.
union_of <- function(relations) {
  if (length(relations) == 1L) {
    return(relations[[1L]])
  }
  half <- seq_len(length(relations) %/% 2L)
  set_operation(union_of(relations[half]), union_of(relations[-half]), "union", TRUE)
}

unionAll <- function(x, y) combined(x, y, "union", TRUE)

union <- function(x, y) if (is_frame(x)) unionAll(x, y) else base::union(x, y)

unionByName <- function(x, y, allowMissingColumns = FALSE) {
  combined(x, y, "union", TRUE, by_name = TRUE, allow_missing_columns = allowMissingColumns)
}

rbind.SparkDataFrame <- function(..., deparse.level = 1) {
  frames <- Filter(Negate(is.null), list(...))
  if (length(unique(lapply(frames, columns))) != 1L) {
    stop("rbind needs DataFrames whose columns have the same names, in the same order.", call. = FALSE)
  }
  if (length(frames) == 1L) frames[[1L]] else new_dataframe(union_of(lapply(frames, plan_of)))
}

intersect <- function(x, y) if (is_frame(x)) combined(x, y, "intersect", FALSE) else base::intersect(x, y)

intersectAll <- function(x, y) combined(x, y, "intersect", TRUE)

except <- function(x, y) combined(x, y, "except", FALSE)

exceptAll <- function(x, y) combined(x, y, "except", TRUE)
