\name{functions}
\title{Spark's Functions}
\alias{functions} \alias{add_months} \alias{approxCountDistinct} \alias{approx_count_distinct}
\alias{array_aggregate} \alias{array_concat} \alias{array_contains} \alias{array_distinct} \alias{array_except}
\alias{array_exists} \alias{array_filter} \alias{array_forall} \alias{array_intersect} \alias{array_join}
\alias{array_max} \alias{array_min} \alias{array_position} \alias{array_remove} \alias{array_repeat}
\alias{array_sort} \alias{array_transform} \alias{array_union} \alias{arrays_overlap} \alias{arrays_zip}
\alias{arrays_zip_with} \alias{ascii} \alias{assert_true} \alias{atan2} \alias{base64} \alias{bin} \alias{bit_length}
\alias{bitwiseNOT} \alias{bitwise_not} \alias{bround} \alias{cbrt} \alias{ceil} \alias{collect_list}
\alias{collect_set} \alias{concat} \alias{concat_ws} \alias{contains} \alias{conv} \alias{cot} \alias{countDistinct}
\alias{count_distinct} \alias{covar_pop} \alias{covar_samp} \alias{crc32} \alias{create_array} \alias{create_map}
\alias{csc} \alias{cume_dist} \alias{current_date} \alias{current_timestamp} \alias{date_add} \alias{date_format}
\alias{date_sub} \alias{date_trunc} \alias{datediff} \alias{dayofmonth} \alias{dayofweek} \alias{dayofyear}
\alias{decode} \alias{degrees} \alias{dense_rank} \alias{element_at} \alias{encode} \alias{explode}
\alias{explode_outer} \alias{factorial} \alias{flatten} \alias{format_number} \alias{format_string} \alias{from_csv}
\alias{from_json} \alias{from_unixtime} \alias{from_utc_timestamp} \alias{greatest} \alias{grouping_bit}
\alias{grouping_id} \alias{hash} \alias{hex} \alias{hour} \alias{hypot} \alias{ilike} \alias{initcap}
\alias{input_file_name} \alias{instr} \alias{isNaN} \alias{isNotNull} \alias{isNull} \alias{isnan} \alias{kurtosis}
\alias{lag} \alias{last} \alias{last_day} \alias{lead} \alias{least} \alias{levenshtein} \alias{like} \alias{ln}
\alias{locate} \alias{lower} \alias{lpad} \alias{ltrim} \alias{make_date} \alias{map_concat} \alias{map_entries}
\alias{map_filter} \alias{map_from_arrays} \alias{map_from_entries} \alias{map_keys} \alias{map_values}
\alias{map_zip_with} \alias{max_by} \alias{md5} \alias{min_by} \alias{minute} \alias{monotonically_increasing_id}
\alias{month} \alias{months_between} \alias{n} \alias{n_distinct} \alias{nanvl} \alias{negate} \alias{next_day}
\alias{not} \alias{nth_value} \alias{ntile} \alias{octet_length} \alias{overlay} \alias{percent_rank}
\alias{percentile_approx} \alias{pmod} \alias{posexplode} \alias{posexplode_outer} \alias{product} \alias{quarter}
\alias{radians} \alias{raise_error} \alias{rand} \alias{randn} \alias{rank} \alias{regexp_extract}
\alias{regexp_replace} \alias{repeat_string} \alias{reverse} \alias{rint} \alias{rlike} \alias{row_number}
\alias{rpad} \alias{rtrim} \alias{schema_of_csv} \alias{schema_of_json} \alias{sd} \alias{sec} \alias{second}
\alias{sha1} \alias{sha2} \alias{shiftLeft} \alias{shiftRight} \alias{shiftRightUnsigned} \alias{shiftleft}
\alias{shiftright} \alias{shiftrightunsigned} \alias{shuffle} \alias{signum} \alias{size} \alias{skewness}
\alias{slice} \alias{sort_array} \alias{soundex} \alias{spark_partition_id} \alias{split_string} \alias{stddev}
\alias{stddev_pop} \alias{stddev_samp} \alias{struct} \alias{substring_index} \alias{sumDistinct}
\alias{sum_distinct} \alias{timestamp_seconds} \alias{toDegrees} \alias{toRadians} \alias{to_csv} \alias{to_date}
\alias{to_json} \alias{to_timestamp} \alias{to_utc_timestamp} \alias{transform_keys} \alias{transform_values}
\alias{translate} \alias{trim} \alias{unbase64} \alias{unhex} \alias{unix_timestamp} \alias{upper} \alias{var}
\alias{var_pop} \alias{var_samp} \alias{variance} \alias{weekofyear} \alias{xxhash64} \alias{year} \alias{first}
\description{
Each builds a call of the function that has this name in Spark SQL, or a close one: \code{n} is \code{count},
\code{create_array} is \code{array}, and \code{split_string} is \code{split}. \code{\link{expr}} reaches all the
others. \code{first} of a \code{SparkDataFrame} is its first row.

\code{atan2}, \code{factorial}, \code{lag}, \code{rank}, \code{sd} and \code{var} call R's own for R's values.
}
\usage{
add_months(y, x)
approxCountDistinct(x, rsd = NULL)
approx_count_distinct(x, rsd = NULL)
array_aggregate(x, initialValue, merge, finish = NULL)
array_concat(...)
array_contains(x, value)
array_distinct(x)
array_except(x, y)
array_exists(x, f)
array_filter(x, f)
array_forall(x, f)
array_intersect(x, y)
array_join(x, delimiter, nullReplacement = NULL)
array_max(x)
array_min(x)
array_position(x, value)
array_remove(x, value)
array_repeat(x, count)
array_sort(x, comparator = NULL)
array_transform(x, f)
array_union(x, y)
arrays_overlap(x, y)
arrays_zip(...)
arrays_zip_with(x, y, f)
ascii(x)
assert_true(x, errMsg = NULL)
atan2(y, x)
base64(x)
bin(x)
bit_length(x)
bitwiseNOT(x)
bitwise_not(x)
bround(x, scale = 0)
cbrt(x)
ceil(x)
collect_list(x)
collect_set(x)
concat(...)
concat_ws(sep, ...)
contains(x, value)
conv(x, fromBase, toBase)
cot(x)
countDistinct(...)
count_distinct(...)
covar_pop(col1, col2)
covar_samp(col1, col2)
crc32(x)
create_array(...)
create_map(...)
csc(x)
cume_dist()
current_date()
current_timestamp()
date_add(y, x)
date_format(y, x)
date_sub(y, x)
date_trunc(format, x)
datediff(y, x)
dayofmonth(x)
dayofweek(x)
dayofyear(x)
decode(x, charset)
degrees(x)
dense_rank()
element_at(x, extraction)
encode(x, charset)
explode(x)
explode_outer(x)
factorial(x)
flatten(x)
format_number(y, x)
format_string(format, ...)
from_csv(x, schema, ...)
from_json(x, schema, as.json.array = FALSE, ...)
from_unixtime(x, format = NULL)
from_utc_timestamp(y, x)
greatest(...)
grouping_bit(x)
grouping_id(...)
hash(...)
hex(x)
hour(x)
hypot(y, x)
ilike(x, value)
initcap(x)
input_file_name()
instr(y, x)
isNaN(x)
isNotNull(x)
isNull(x)
isnan(x)
kurtosis(x)
lag(x, ...)
last(x, na.rm = FALSE)
last_day(x)
lead(x, offset = 1, defaultValue = NULL)
least(...)
levenshtein(y, x)
like(x, value)
ln(x)
locate(substr, str, pos = 1)
lower(x)
lpad(x, len, pad)
ltrim(x, trimString = NULL)
make_date(x, y, z)
map_concat(...)
map_entries(x)
map_filter(x, f)
map_from_arrays(x, y)
map_from_entries(x)
map_keys(x)
map_values(x)
map_zip_with(x, y, f)
max_by(x, y)
md5(x)
min_by(x, y)
minute(x)
monotonically_increasing_id()
month(x)
months_between(y, x, roundOff = NULL)
n(x)
n_distinct(...)
nanvl(y, x)
negate(x)
next_day(y, x)
not(x)
nth_value(x, offset, na.rm = FALSE)
ntile(x)
octet_length(x)
overlay(x, replace, pos, len = -1)
percent_rank()
percentile_approx(x, percentage, accuracy = 10000)
pmod(y, x)
posexplode(x)
posexplode_outer(x)
product(x)
quarter(x)
radians(x)
raise_error(x)
rand(seed = fresh_seed())
randn(seed = fresh_seed())
rank(x, ...)
regexp_extract(x, pattern, idx)
regexp_replace(x, pattern, replacement)
repeat_string(x, n)
reverse(x)
rint(x)
rlike(x, value)
row_number()
rpad(x, len, pad)
rtrim(x, trimString = NULL)
schema_of_csv(x, ...)
schema_of_json(x, ...)
sd(x, ...)
sec(x)
second(x)
sha1(x)
sha2(y, x)
shiftLeft(y, x)
shiftRight(y, x)
shiftRightUnsigned(y, x)
shiftleft(y, x)
shiftright(y, x)
shiftrightunsigned(y, x)
shuffle(x)
signum(x)
size(x)
skewness(x)
slice(x, start, length)
sort_array(x, asc = TRUE)
soundex(x)
spark_partition_id()
split_string(x, pattern, limit = -1)
stddev(x)
stddev_pop(x)
stddev_samp(x)
struct(...)
substring_index(x, delim, count)
sumDistinct(x)
sum_distinct(x)
timestamp_seconds(x)
toDegrees(x)
toRadians(x)
to_csv(x, ...)
to_date(x, format = NULL)
to_json(x, ...)
to_timestamp(x, format = NULL)
to_utc_timestamp(y, x)
transform_keys(x, f)
transform_values(x, f)
translate(x, matchingString, replaceString)
trim(x, trimString = NULL)
unbase64(x)
unhex(x)
unix_timestamp(x = current_timestamp(), format = "yyyy-MM-dd HH:mm:ss")
upper(x)
var(x, ...)
var_pop(x)
var_samp(x)
variance(x)
weekofyear(x)
xxhash64(...)
year(x)
first(x, na.rm = FALSE)
}
\arguments{
  \item{x, y, z, col1, col2, str}{Columns. A string in the first place names a column, and elsewhere is a value.}
  \item{...}{Columns or their names. For JSON and CSV, the format's options.}
  \item{f, merge, finish, comparator}{An R function from Columns to a Column.}
  \item{na.rm}{Whether nulls are passed over.}
  \item{as.json.array}{Whether the text is an array of such structs.}
  \item{accuracy, asc, charset, count, defaultValue, delim, delimiter, errMsg, extraction, format, fromBase, idx,
    initialValue, len, length, limit, matchingString, n, nullReplacement, offset, pad, pattern, percentage, pos,
    replace, replacement, replaceString, roundOff, rsd, scale, schema, seed, sep, start, substr, toBase, trimString,
    value}{As for the function in Spark SQL.}
}
\value{A Column.}
\examples{
date_add(to_date(column("day"), "dd/MM/yyyy"), 7)
array_transform(column("prices"), function(x) x * 2)
}
