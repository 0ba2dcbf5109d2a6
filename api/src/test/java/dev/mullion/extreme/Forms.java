package dev.mullion.extreme;

import static dev.mullion.extreme.EdgeValues.quoted;

import dev.mullion.planner.parser.SqlParser;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Makes the queries that no entry of the function table leads to: casts, table functions and the small languages. */
final class Forms {
    private static final Pattern GAP = Pattern.compile("#(\\w+)");

    /** Each {@code #name} is filled at random. */
    static final List<String> TEMPLATES = """
            CAST(#value AS #type)
            TRY_CAST(#value AS #type)
            CAST(v AS #type) FROM VALUES (#value) AS t(v)
            TRY_CAST(CAST(#value AS VARIANT) AS #type)
            CAST(#spelled AS #type)
            count(*) FROM (SELECT * FROM range(#BIGINT, #BIGINT, #BIGINT) LIMIT 9)
            * FROM range(#value, #BIGINT, #BIGINT, #INT) LIMIT 9
            window(t, #span), count(*) FROM VALUES (#time), (NULL) AS v(t) GROUP BY 1
            window(t, '3 days', '1 day', #span), count(*) FROM VALUES (#time) AS v(t) GROUP BY 1
            window(t, #span, #span) FROM VALUES (#time) AS v(t) LIMIT 9
            session_window(t, #span), count(*) FROM VALUES (#TIMESTAMP), (#TIMESTAMP) AS v(t) GROUP BY 1
            * FROM TUMBLE((SELECT #time AS t), DESCRIPTOR(t), #length, #length)
            * FROM HOP((SELECT #time AS t), DESCRIPTOR(t), #length, #length) LIMIT 9
            * FROM CUMULATE((SELECT #time AS t), DESCRIPTOR(t), #length, #length) LIMIT 9
            * FROM SESSION((SELECT #time AS t), DESCRIPTOR(t), #length)
            count(*) OVER (ORDER BY t RANGE BETWEEN #length PRECEDING AND #length FOLLOWING) FROM VALUES (#time) AS v(t)
            count(*) OVER (ORDER BY v RANGE BETWEEN #BIGINT PRECEDING AND #INT FOLLOWING) FROM VALUES (#value) AS t(v)
            timestampadd(#unit, #BIGINT, #time)
            timestampdiff(#unit, #time, #time)
            date_trunc('#unit', #time)
            extract(#unit FROM #value)
            sequence(#time, #time, #stride)[0]
            date_format(#time, #pattern)
            #parser(#spelled, #pattern)
            #parser(overlay(date_format(#time, p) PLACING #digits FROM #small FOR #small), p) FROM VALUES (#pattern) AS t(p)
            #parser(date_format(#time, p), p) FROM VALUES (#pattern) AS t(p)
            from_utc_timestamp(#time, #zone)
            convert_timezone(#zone, #zone, #time)
            CAST('2024-02-29 13:45:00' || #zone AS TIMESTAMP)
            CAST(#span AS INTERVAL)
            INTERVAL #span
            INTERVAL #clock #fields
            CAST(#clock AS INTERVAL #fields)
            to_char(#number, #picture)
            try_to_number(#digits, #picture)
            format_number(#number, #picture)
            format_string(#template, #value, #number)
            get_json_object(#json, #path)
            variant_get(parse_json(#json), #path, '#type')
            from_json(#json, 'a #type, b #type', #options)
            from_csv(#spelled || ',' || #spelled, 'a #type, b #type', #options)
            from_xml(#xml, 'b #type, _c #type', #options)
            schema_of_json(#json, #options), schema_of_csv(#spelled, #options), schema_of_xml(#xml, #options)
            to_json(struct(#value), #options), to_csv(struct(#value), #options), to_xml(struct(#value), #options)
            xpath(#xml, #xpath)
            xpath_string(#xml, #xpath), xpath_long(#xml, #xpath)
            parse_url(#url, 'QUERY', #STRING), parse_url(#url, 'HOST'), url_decode(#url)
            #STRING LIKE #like, #like ILIKE #like ESCAPE '_'
            regexp_replace(#spelled, #regex, #replacement)
            regexp_extract_all(#spelled, #regex, 0), split(#STRING, #regex), str_to_map(#url, #regex, #regex)
            """.lines().toList();

    private final Draws draws;

    Forms(Draws draws) {
        this.draws = draws;
    }

    String fill(String template) {
        return "SELECT " + GAP.matcher(template).replaceAll(gap -> Matcher.quoteReplacement(part(gap.group(1))));
    }

    private String part(String name) {
        return switch (name) {
            case "INT", "BIGINT", "STRING", "TIMESTAMP" -> valueOf(name);
            case "value" -> EdgeValues.value(EdgeValues.type(draws), draws);
            case "type" -> EdgeValues.type(draws).sql();
            case "time" -> valueOf(draws.word("TIMESTAMP TIMESTAMP TIMESTAMP_NTZ DATE"));
            case "number" -> valueOf(draws.word("BIGINT DOUBLE DECIMAL(38,0) DECIMAL(38,38) DECIMAL(2,1)"));
            case "length" -> "INTERVAL '" + draws.word("1 1 2 0 -1 1000 106751991") + "' " + draws.word("DAY SECOND");
            case "stride" ->
                draws.oneIn(2)
                        ? "INTERVAL '" + draws.word("0 1000 -1000 178956970") + "' " + draws.word("YEAR DAY")
                        : "make_interval(0, 9999, 0, " + valueOf("INT") + ")";
            case "small" -> String.valueOf(draws.below(6));
            case "unit" -> unit();
            case "fields" ->
                draws.word("YEAR MONTH YEAR_TO_MONTH DAY SECOND DAY_TO_HOUR DAY_TO_SECOND HOUR_TO_SECOND")
                        .replace('_', ' ');
            case "parser" -> draws.word("to_timestamp to_timestamp_ntz to_date unix_timestamp try_to_timestamp");
            case "options" -> "map(" + draws.joined(2, ", ", this::option) + ")";
            default -> quoted(draws.oneIn(3) ? draws.damaged(text(name)) : text(name));
        };
    }

    private String text(String language) {
        return switch (language) {
            case "digits" -> integer() + draws.word("  . ,000 .5 -");
            case "spelled" ->
                draws.word("2024-02-29T13:45:30.123456+01:00 +294247-01-10 -290308-12-21T19:59:05Z T13:45 1.5e3 epoch"
                        + " -9223372036854775808 true 1-2 0x1p3 .5d \"a\"\"b\" 2024-02-29T23:59:60Europe/Paris");
            case "pattern" ->
                draws.joined(
                        5,
                        draws.word("  - :"),
                        () -> draws.word("y y M M d d H h K k m s S a E D G Q q L F V z O X x Z [ ] ' 'T' u Y w e B n")
                                .repeat(draws.oneIn(9) ? 1 + draws.below(20) : 1 + draws.below(3)));
            case "zone" -> draws.word("UTC Z +18:00 -18:00:01 GMT+1 UT-1:2 +010203 Europe/Paris EST PST Etc/GMT+12");
            case "span" -> draws.joined(2, " ", () -> integer() + draws.word("   .5 .999999999") + " " + unit());
            case "clock" ->
                draws.joined(4, "", () -> integer() + draws.word("  - : : . _")).replace('_', ' ');
            case "picture" ->
                draws.joined(6, "", () -> draws.word("9 9 0 0 99999999999999 , . G D S MI PR $ # E ; % '"));
            case "template" ->
                draws.joined(
                        2,
                        "",
                        () -> "%" + draws.word("    1$ 2$ < 0$ 99999999999$") + draws.word("    - # + 0 , (")
                                + draws.word("   9 .0 .9 .400 99999 2147483647")
                                + draws.word("s S d x o f e g a c b h n % tY"));
            case "json" ->
                draws.word(
                        "{\"a\":[1,{\"b\":null}],\"b\":\"\\ud83d\"} [[1e999,-0.0],[]] {\"a\":1e-999999999,\"b\":\"1\"}"
                                + " {\"a\":{\"a\":{}},\"b\":[\"2024-02-29\"]} {'a':NaN,'b':99999999999999999999} \"\\u00e9\"");
            case "path" ->
                "$" + draws.joined(4, "", () -> draws.word(".a .b [0] [1] [*] .* ['a'] [\"b\"] .. [2147483648]"));
            case "xml" ->
                draws.word("<a\tc='1'><b>1e999</b><b/></a> <a><b><b>&#x10FFFF;</b></b></a> <a\txmlns:x='y'><x:b/></a>"
                        + " <a><![CDATA[1]]><!--b--><?b?></a> <a\tc='2024-02-29'><b><a>-1</a></b></a>");
            case "xpath" ->
                draws.joined(
                        4,
                        draws.word("/ / // | + ="),
                        () -> draws.word(
                                "a b * .. . @c text() b[1] b[last()] b[@c=1] x:b $v"
                                        + " sum(b) (a) id('a') substring(.,-1,9999999999) key(1,2) x:f() current() namespace::* -1"));
            case "url" -> draws.word("https://u:p@example.com:80/a%20b?a=1&b#c http://[::1]:1/?= a:b?%e9 //?&");
            case "like" -> draws.joined(5, "", () -> draws.word("% _ a é 9 \\ \\% 😀"));
            case "regex" ->
                draws.joined(
                        4,
                        "",
                        () -> draws.word("a . 9 \\s é (9|é|.) () (?<n>.) [^a] [a&&[b]] \\1 \\b \\X \\R ^ $"
                                        + " (?=.) (?<=.{0,9}) (?i) (?x) \\p{L} \\Q \\x{110000} \\N{a} \\b{g} [a&&]")
                                + draws.word("    * + ? *+ *? {2} {0,2147483647}"));
            case "replacement" -> draws.joined(3, "", () -> draws.word("a $0 $1 $9 ${n} ${ $ \\ \\$"));
            default -> throw new IllegalArgumentException(language);
        };
    }

    private String option() {
        String key = draws.word("mode sep quote escape comment nullValue emptyValue lineSep encoding locale timeZone"
                + " dateFormat timestampFormat timestampNTZFormat columnNameOfCorruptRecord maxColumns rowTag valueTag"
                + " attributePrefix prefersDecimal inferTimestamp allowComments pretty indent multiLine samplingRatio");
        return "'" + key + "', " + part(draws.word("STRING STRING pattern zone spelled"));
    }

    private String integer() {
        return draws.word("0 1 1 -1 23 59 60 2147483647 -2147483648 178956971 106751991 9223372036854775807");
    }

    private String unit() {
        return draws.word("YEAR QUARTER MONTH WEEK DAY HOUR MINUTE SECOND MILLISECOND MICROSECOND");
    }

    private String valueOf(String type) {
        return EdgeValues.value(SqlParser.parseType(type), draws);
    }
}
