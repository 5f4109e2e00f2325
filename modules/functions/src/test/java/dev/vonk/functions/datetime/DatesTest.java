package dev.vonk.functions.datetime;

import static dev.vonk.functions.Evaluation.call;
import static dev.vonk.functions.Evaluation.cast;
import static dev.vonk.functions.Evaluation.check;
import static dev.vonk.functions.Evaluation.input;
import static dev.vonk.functions.Evaluation.strict;
import static org.junit.jupiter.api.Assertions.assertEquals;

import dev.vonk.data.Bytes;
import dev.vonk.data.type.IntervalType;
import dev.vonk.data.type.IntervalType.Unit;
import dev.vonk.data.type.SimpleType;
import dev.vonk.data.type.StringType;
import dev.vonk.functions.Functions;
import dev.vonk.plan.expression.Expression;
import dev.vonk.plan.expression.Expression.Input;
import dev.vonk.plan.expression.Expression.Literal;
import dev.vonk.plan.expression.Mode;
import java.time.Instant;
import java.time.LocalDate;
import java.time.ZoneId;
import java.time.ZonedDateTime;
import java.time.temporal.ChronoUnit;
import java.time.temporal.IsoFields;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class DatesTest {
    private static final Input DATE = input(0, SimpleType.DATE);
    private static final Input TIMESTAMP = input(0, SimpleType.TIMESTAMP);

    private static void checkDates(Expression expression, long seed, Function<LocalDate, Object> oracle) {
        int range = seed % 2 == 0 ? 30_000 : 2_000_000_000;
        List<Long> days = new Random(seed).longs(40, -range, range).boxed().toList();
        check(expression, List.of(SimpleType.DATE), List.of(days), seed, strict(row -> {
            Object expected = oracle.apply(LocalDate.ofEpochDay((Long) row.getFirst()));
            return expected instanceof LocalDate date
                    ? (Object) date.toEpochDay()
                    : expected instanceof Integer number ? (Object) (long) number : expected;
        }));
    }

    @Property(tries = 100, seed = "1")
    void datesAgreeWithJavaTime(@ForAll long seed, @ForAll short months) {
        checkDates(call("year", DATE), seed, LocalDate::getYear);
        checkDates(call("extract", "MONTH", DATE), seed, LocalDate::getMonthValue);
        checkDates(call("day", DATE), seed, LocalDate::getDayOfMonth);
        checkDates(call("dayofweek", DATE), seed, date -> date.getDayOfWeek().getValue() % 7 + 1);
        checkDates(call("weekofyear", DATE), seed, date -> date.get(IsoFields.WEEK_OF_WEEK_BASED_YEAR));
        checkDates(
                call("-", DATE, new Literal(IntervalType.YEAR_TO_MONTH, (long) months)),
                seed,
                date -> date.minusMonths(months));
        checkDates(
                call("-", DATE, new Literal(new IntervalType(Unit.DAY, Unit.DAY), 90 * Calendar.DAY)),
                seed,
                date -> date.minusDays(90));
        checkDates(cast(DATE, StringType.STRING), seed, date -> Bytes.of(date.toString()));
        checkDates(cast(cast(DATE, StringType.STRING), SimpleType.DATE), seed, date -> date);
    }

    @Test
    void daysInAndAroundTheTablesAgreeWithJavaTime() {
        // The first round fills the table that the second reads.
        for (int round = 0; round < 2; round++) {
            for (long days = -26_000; days < 41_000; days++) {
                LocalDate date = LocalDate.ofEpochDay(days);
                long civil = Calendar.civil(days);
                assertEquals(date, LocalDate.of(Calendar.year(civil), Calendar.month(civil), Calendar.day(civil)));
                assertEquals(date.getDayOfYear(), Calendar.dayOfYear(days));
                assertEquals(days, Calendar.days(date.getYear(), date.getMonthValue(), date.getDayOfMonth()));
            }
        }
    }

    /// Around changes of offset, among them a gap of a whole day and one of half an hour.
    @Property(tries = 100, seed = "2")
    void timestampsAgreeWithJavaTime(@ForAll long seed) {
        Random random = new Random(seed);
        ZoneId zone =
                ZoneId.of(List.of("America/Los_Angeles", "Pacific/Apia", "Australia/Lord_Howe", "America/Sao_Paulo")
                        .get(random.nextInt(4)));
        Mode mode = new Mode(true, zone);
        long change = zone.getRules()
                .nextTransition(Instant.ofEpochSecond(random.nextLong(1_290_000_000, 1_340_000_000)))
                .toEpochSecond();
        List<Long> instants = random.longs(60, -100, 100)
                .map(step -> (change + step * 1800) * Calendar.SECOND + 250)
                .boxed()
                .toList();
        Map<Expression, Function<ZonedDateTime, Object>> oracles = Map.of(
                call(mode, "hour", TIMESTAMP), time -> (long) time.getHour(),
                Functions.cast(TIMESTAMP, SimpleType.DATE, mode),
                        time -> time.toLocalDate().toEpochDay(),
                call(mode, "+", TIMESTAMP, new Literal(IntervalType.DAY_TO_SECOND, Calendar.DAY + Unit.HOUR.length())),
                        time -> micros(time.plusDays(1).plusHours(1)),
                Functions.cast(Functions.cast(TIMESTAMP, StringType.STRING, mode), SimpleType.TIMESTAMP, mode),
                        time -> micros(time.toLocalDateTime().atZone(zone)));
        oracles.forEach((expression, oracle) -> check(
                expression,
                List.of(SimpleType.TIMESTAMP),
                List.of(instants),
                seed,
                strict(row -> oracle.apply(Instant.EPOCH
                        .plus((Long) row.getFirst(), ChronoUnit.MICROS)
                        .atZone(zone)))));
    }

    private static long micros(ZonedDateTime time) {
        return ChronoUnit.MICROS.between(Instant.EPOCH, time.toInstant());
    }
}
