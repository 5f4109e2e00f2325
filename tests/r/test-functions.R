row <- sql("SELECT 2.5D AS d, 7 AS i, 'a-b' AS s, DATE'2024-01-31' AS day, array(3, 1, 3) AS a, map('k', 1) AS m,
            named_struct('x', 1) AS st, '{\"x\": 1}' AS json")

test_that("functions take their arguments in SparkR's order", {
  pairs <- with(row, list(
    "date_format(day, 'MM')" = date_format(day, "MM"), "add_months(day, 1)" = add_months(day, 1),
    "datediff(day, DATE'2024-01-01')" = datediff(day, as.Date("2024-01-01")), "trunc(day, 'year')" = trunc(day, "year"),
    "date_trunc('year', day)" = date_trunc("year", day), "unix_timestamp(day)" = unix_timestamp(day),
    "concat_ws('+', s, s)" = concat_ws("+", s, s), "format_string('%d', i)" = format_string("%d", i),
    "locate('b', s)" = locate("b", s), "instr(s, 'b')" = instr(s, "b"), "lpad(s, 5, '*')" = lpad(s, 5, "*"),
    "'-b'" = trim(s, "a"), "regexp_extract(s, '(.)-', 1)" = regexp_extract(s, "(.)-", 1), "3" = length(s),
    "split(s, '-')" = split_string(s, "-"), "repeat(s, 2)" = repeat_string(s, 2), "true" = like(s, "a%"),
    "sha2(s, 256)" = sha2(s, 256), "conv(s, 16, 2)" = conv(s, 16, 2), "overlay(s, 'x', 2)" = overlay(s, "x", 2),
    "bround(d)" = bround(d), "ceil(d)" = ceiling(d), "pmod(i, 4)" = pmod(i, 4L), "shiftleft(i, 2)" = shiftLeft(i, 2),
    "~i" = bitwiseNOT(i), "atan2(d, i)" = atan2(d, i), "rand(-5)" = rand(-5), "'7'" = cast(i, "string"),
    "a[1]" = getItem(a, 1), "element_at(a, 1)" = element_at(a, 1), "m['k']" = getItem(m, "k"),
    "st.x" = getField(st, "x"),
    "slice(a, 2, 1)" = slice(a, 2, 1), "array(3, 3, 1)" = sort_array(a, FALSE), "array(1, 3, 3)" = array_sort(a),
    "array(3, 2, 5)" = array_transform(a, function(x, at) x + at), "coalesce(NULL, i)" = coalesce(lit(NA), i),
    "7" = array_aggregate(a, 0L, function(total, x) total + x), "named_struct('i', i, 's', s)" = struct("i", s),
    "named_struct('y', s)" = dropFields(withField(st, "y", s), "x"), "st" = from_json(json, structType("x INT")),
    "array(st)" = from_json(json, "x INT", as.json.array = TRUE), "'1'" = to_csv(st, sep = ";"),
    "CAST(NULL AS STRING)" = when(i > 7, "big")
  ))
  expect_identical(
    structure(as.list(collect(select(row, pairs))), names = names(pairs)),
    structure(as.list(collect(selectExpr(row, names(pairs)))), names = names(pairs))
  )
})

test_that("every function of the help page names one that Vonk has", {
  called <- function(name) {
    code <- body(getExportedValue("vonk", name))
    if (is.call(code) && identical(code[[1]], quote(sql_call)) && is.character(code[[2]])) code[[2]]
  }
  names <- unique(unlist(lapply(getNamespaceExports("vonk"), called)))
  expect_gt(length(names), 150)
  expect_identical(setdiff(names, c(values(sql("SHOW FUNCTIONS")), "product")), character())
  expect_identical(of(product(people$pay)), 252000)
})
