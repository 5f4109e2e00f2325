# Schemas, with the accessors that SparkR's have.

r_type_names <- c(numeric = "double", character = "string", logical = "boolean", raw = "binary", POSIXct = "timestamp")

structField <- function(x, type, nullable = TRUE) {
  stopifnot(is.character(x), is.character(type), length(type) == 1L, isTRUE(nullable) || isFALSE(nullable))
  ddl <- spark_type(type)
  new_field(x, ddl, nullable, function() describe_schema(paste("value", ddl))$types)
}

# R's names of types may stand for Spark's, also inside `array<...>` and its kin.
spark_type <- function(type) {
  for (name in names(r_type_names)) {
    type <- gsub(paste0("(^|[<,:] *)", name, "(?= *([,>]|$))"), paste0("\\1", r_type_names[[name]]), type, perl = TRUE)
  }
  type
}

new_field <- function(name, ddl, nullable, simple_name) {
  structure(class = "structField", list(
    ddl = paste0(quoted(name), " ", ddl, if (!nullable) " NOT NULL"),
    name = function() name,
    nullable = function() nullable,
    dataType.simpleString = simple_name,
    dataType.toString = function() class_name(simple_name())
  ))
}

class_name <- function(type) {
  irregular <- c(
    tinyint = "Byte", smallint = "Short", int = "Integer", bigint = "Long", void = "Null",
    timestamp_ntz = "TimestampNTZ"
  )
  stem <- sub("[(< ].*", "", type)
  title <- if (stem %in% names(irregular)) irregular[[stem]] else sub("^(.)", "\\U\\1", stem, perl = TRUE)
  paste0(title, "Type", substring(type, nchar(stem) + 1L))
}

structType <- function(x, ...) {
  if (is.character(x)) {
    return(schema_of(describe_schema(x)))
  }
  fields <- if (missing(x)) list() else list(x, ...)
  if (!all(vapply(fields, inherits, NA, "structField"))) {
    stop("structType takes structFields, or one string such as \"a INT, b STRING\".", call. = FALSE)
  }
  new_schema(fields)
}

new_schema <- function(fields) {
  structure(list(fields = function() fields), class = "structType")
}

schema_of <- function(described) {
  field <- function(name, type, ddl, nullable) new_field(name, ddl, nullable, function() type)
  new_schema(unname(Map(field, described$names, described$types, described$ddl, described$nullable)))
}

schema_ddl <- function(schema) {
  if (inherits(schema, "structType")) {
    paste(vapply(schema$fields(), `[[`, "", "ddl"), collapse = ", ")
  } else if (is.character(schema) && length(schema) == 1L) {
    schema
  } else if (!is.null(schema)) {
    stop("A schema is a structType, or one string such as \"a INT, b STRING\".", call. = FALSE)
  }
}

schema_type <- function(schema) {
  proto("DataType", unparsed = proto("Unparsed", data_type_string = schema_ddl(schema)))
}

# The columns of a relation, which Vonk checks on the way. `arrow` is a stream with their types and no rows.
describe_relation <- function(relation) {
  answer <- request("schema", proto("Plan", root = relation))
  text <- matrix(strings_in(answer$T[[1L]]), nrow = 4L)
  list(
    names = text[1L, ], types = text[2L, ], ddl = text[3L, ], nullable = text[4L, ] == "true", arrow = answer$D[[1L]]
  )
}

describe_schema <- function(schema) {
  describe_relation(relation("local_relation", schema = schema_ddl(schema)))
}

quoted <- function(name) {
  sprintf("`%s`", gsub("`", "``", name, fixed = TRUE))
}

field_line <- function(field) {
  sprintf("name = \"%s\", type = \"%s\", nullable = %s", field$name(), field$dataType.toString(), field$nullable())
}

print.structType <- function(x, ...) {
  cat("StructType\n", sprintf("|-%s\n", vapply(x$fields(), field_line, "")), sep = "")
  invisible(x)
}

print.structField <- function(x, ...) {
  cat("StructField(", field_line(x), ")\n", sep = "")
  invisible(x)
}
