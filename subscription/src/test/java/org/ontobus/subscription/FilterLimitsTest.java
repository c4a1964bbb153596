package org.ontobus.subscription;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;
import static org.ontobus.testing.Fixtures.refusal;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.saxon.SaxonParser;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.FilterFailure;

/** No filter runs long or fills the memory, and honest ones still run on large events. */
class FilterLimitsTest {
    private static final Ontology SHOP = ontology(ORDER_XSD);
    private static final Filters FILTERS = new Filters(SHOP, Limits.DEFAULT);
    private static final Event SMALL =
            event(SHOP, order("<tag>a</tag>".repeat(12) + "<line><sku>a</sku><quantity>1</quantity></line>"));
    private static final Event LARGE = event(
            SHOP,
            order(
                    "",
                    "<customer>" + "a".repeat(200_000) + "</customer>"
                            + "<tag>" + "51.5074,-0.1278 ".repeat(20_000) + "flood warning</tag>"
                            + IntStream.range(0, 5000)
                                    .mapToObj(i -> "<line><sku>s" + i + "</sku><quantity>" + i + "</quantity></line>")
                                    .collect(joining())
                            + "<extra><digits>" + "9".repeat(100_000) + "</digits><lapse>PT" + "9".repeat(50_000)
                            + "S</lapse>" + "<d>".repeat(100) + "</d>".repeat(100) + "</extra>"));
    private static final String TEN = "(0,1,2,3,4,5,6,7,8,9)";

    static Stream<String> costlyOnAnyEvent() {
        return Stream.of(
                nest(30, i -> "some $v" + i + " in " + TEN + " satisfies ", "$v0 + $v29 < 0", ""),
                nest(30, i -> "every $v" + i + " in (1, 2) satisfies ", "exists(/order)", ""),
                "count(" + nest(30, i -> "for $v" + i + " in " + TEN + " return ", "1", "") + ") < 0",
                "count(" + nest(30, i -> "for $v" + i + " in //tag return ", "1", "") + ") < 0",
                "count(" + nest(20, i -> "for $v" + i + " in string-to-codepoints('abcdefgh') return ", "$v0", "")
                        + ") < 0",
                "count(" + "(1, 2) ! ".repeat(50) + "1) < 0",
                "count(" + "(//tag) ! ".repeat(20) + "1) < 0",
                "/order/tag" + nest(30, i -> "[../*", "[. = 'none']", "]"),
                "/order/tag" + nest(30, i -> "[//tag", "[false() or . = 'none']", "]"),
                doubling("'ab'", "concat($v, $v)", "string-length($v) < 0"),
                doubling("'ab'", "$v || $v", "contains($v, 'c')"),
                doubling("1", "($v, $v)", "count($v) < 0"),
                doubling("'ab'", "string-join(($v, $v, $v), $v)", "$v = 'c'"),
                doubling("'aa'", "replace($v, 'a', $v)", "$v = 'c'"),
                doubling("'% '", "encode-for-uri($v) || $v", "$v = 'c'"),
                doubling("99999999999", "$v * $v", "$v < 0"),
                doubling("0.1", "$v * $v", "$v + 1 < 0"),
                doubling("xs:hexBinary('ab')", "xs:hexBinary($v || $v)", "string($v) = ''"),
                nest(40, i -> "replace(", "'aaaa'", ", 'a', 'aaaaaaaa')") + " = 'c'",
                "let $v := " + "9".repeat(300) + " return " + "$v * ".repeat(300) + "$v < 0",
                "round-half-to-even(1.5, -2000000000) = 7",
                "round(xs:decimal(/order/line[1]/quantity), 2000000000) = 7",
                "format-date(current-date(), '[Y,2000000000]') = ''",
                "format-dateTime(current-dateTime(), '[f,1 999 999 999-*]') = ''",
                grown("'0'", 17, "format-number(1, $v) = ''"),
                grown("'0,0'", 16, "format-integer(1, $v) = ''"),
                grown("'9'", 17, "xs:integer($v) < 0"),
                grown("'9'", 17, "$v castable as xs:decimal and $v = ''"),
                grown("'9'", 17, "exists(remove((), xs:untypedAtomic($v))) or round(1, xs:untypedAtomic($v)) = 0"),
                grown("'a'", 17, "contains($v || $v, $v || 'b')"),
                grown(
                        "'a'",
                        17,
                        "substring-after($v || $v, $v || 'b', 'http://www.w3.org/2005/xpath-functions/collation/html-ascii-case-insensitive')"),
                grown("'a'", 17, "translate($v, translate($v, 'a', 'b'), '') = ''"),
                grown("'ß'", 17, "upper-case($v) = ''"),
                grown("'1'", 16, "lower-case('Σ' || $v) = ''"),
                grown("codepoints-to-string((769, 803))", 16, "normalize-unicode($v) = ''"),
                grown("'a'", 14, "string-to-codepoints($v) = string-to-codepoints(upper-case($v))"),
                grown("'a'", 10, "matches($v, '^(a*)*(a*)*\\1\\2b')"),
                "matches(/order/customer, '((a{1000}){1000}){1000}' || /order/line[1]/sku)",
                "count(distinct-values("
                        + nest(
                                14,
                                i -> "for $v" + i + " in ('Aa', 'BB') return ",
                                IntStream.range(0, 14).mapToObj(i -> "$v" + i).collect(joining(" || ")),
                                "")
                        + ")) < 0");
    }

    static Stream<String> costlyOnALargeEvent() {
        return Stream.of(
                "//line[sku = ../line/quantity]",
                "//sku = //quantity",
                "//line[count(preceding::*) < 0]",
                "//line[not(deep-equal(../line, ../line ! .))]",
                "//line[sort(../line/sku)[1] = '']",
                "//line[contains(/, sku || 'x')]",
                "//line[index-of(../line/sku, 'none')]",
                "some $a in //sku, $b in //sku satisfies $a = $b || 'x'",
                "/order[contains(customer, substring(customer, 100000) || 'b')]",
                "/order[matches(customer, '(a|.){1000}b')]",
                "xs:integer(//digits) < 0",
                "//lapse = xs:dayTimeDuration('PT1S')",
                "//d" + nest(8, i -> "[.//*", "[.//d = 'none']", "]"),
                "/order["
                        + IntStream.range(0, 900)
                                .mapToObj(i -> "not(.//sku[. = '" + i + "'] = .//tag)")
                                .collect(joining(" and "))
                        + " and tag]");
    }

    @ParameterizedTest
    @MethodSource("costlyOnAnyEvent")
    void isCutOffWhateverTheEvent(String xpath) {
        Filter filter = FILTERS.xpath(SHOP.type("order"), xpath);
        assertThat(outcome(filter, SMALL, Limits.DEFAULT))
                .startsWith("cut off after")
                .contains("max-filter-work");
    }

    @ParameterizedTest
    @MethodSource("costlyOnALargeEvent")
    @Tag("long")
    void isCutOffOnlyWhereItIsCostly(String xpath) {
        Filter filter = FILTERS.xpath(SHOP.type("order"), xpath);
        assertThat(outcome(filter, LARGE, Limits.DEFAULT)).startsWith("cut off after");
        assertThat(outcome(filter, event(SHOP, order("")), Limits.DEFAULT)).isEqualTo("no match");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/order[matches(tag, 'flood|storm|tornado|hurricane', 'i')]",
                "/order[matches(., '^.*flood.*$')]",
                "/order[not(matches(customer, '^(.*b){20}$'))]",
                "//*[contains(lower-case(.), 'flood warning')][self::tag]",
                "/order[every $p in tokenize(tag, '\\s+')[contains(., ',')] satisfies number(substring-before($p, ',')) > 51]",
                "/order[count(tokenize(replace(tag, '(\\d+)\\.\\d+', '$1'))) > 20000]",
                "/order[some $l in line satisfies $l/quantity = 4999 and $l/../tag]",
                "//quantity[. = 4999]/../../customer",
                "//line[following-sibling::line[1]/sku = 's4999']",
                "/order[count(distinct-values(line/sku)) = 5000 and sort(line/sku)[1] = 's0']",
                "/order[sum(line/quantity) > 7 and string-length(string-join(line/sku, ', ')) > 9]",
                "let $top := max(//quantity) return //line[quantity = $top]",
                "//line[matches(sku, '^s49{3}$')]",
                "/order[translate(tag, 'abcdefghijklmnopqrstuvwxyz', 'ABCDEFGHIJKLMNOPQRSTUVWXYZ') != '' and contains(extra, '9')]"
            })
    void anHonestFilterRunsOnALargeEvent(String xpath) {
        assertThat(outcome(FILTERS.xpath(SHOP.type("order"), xpath), LARGE, Limits.DEFAULT))
                .isEqualTo("match");
    }

    @Test
    void aMappingIsCutOffToo() {
        Ontology mapped = ontology(ORDER_XSD, """
            ex:Sale a owl:Class ; rdfs:subClassOf ob:BaseEvent . ex:buyer a owl:DatatypeProperty ; rdfs:domain ex:Sale .
            [] a ob:Mapping ; ob:from shop:order ; ob:to ex:Sale ; ex:buyer "%s" .
            """.formatted(doubling("customer", "$v || $v", "$v")));
        assertThat(refusal(() -> event(mapped, order(""))).message()).contains("cut off after", "a mapping's limit");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '#',
            quoteCharacter = '"',
            value = {
                "sum(1 to 2000000000) > 0 # a range",
                "doc('order.xml') # doc()",
                "unparsed-text('order.xml') # unparsed-text()",
                "environment-variable('HOME') # environment-variable()",
                "let $f := function($f) { $f($f) } return $f($f) # function",
                "matches(/order/customer, '((a{1000}){1000}){1000}') # too large",
                "matches(/order/customer, '(?i)a') # as the last argument",
                "replace(/order/customer, 'a*', '') # matches the empty string",
                "compare('a', /order/customer, 'http://saxon.sf.net/collation?class=java.lang.Object') # collation",
                "/order instance of element(order) # self::name",
                "sort(//tag, /order/customer) # collation"
            })
    void isRefusedOnSubscribing(String xpath, String reason) {
        assertThat(refusal(() -> FILTERS.xpath(SHOP.type("order"), xpath)).message())
                .contains(reason);
    }

    @Test
    void subscribersCanUseMoreNamesThanSaxonHasRoomFor() {
        for (int filter = 0; filter < 270; filter++) {
            String names = IntStream.range(filter * 4000, (filter + 1) * 4000)
                    .mapToObj(name -> "n" + Integer.toString(name, 36))
                    .collect(joining(","));
            assertThat(SaxonParser.parse(names, Set.of(), Limits.DEFAULT).items())
                    .hasSize(4000);
        }
        assertThat(outcome(FILTERS.xpath(SHOP.type("order"), "count(/order/extra/fresh) = 0"), SMALL, Limits.DEFAULT))
                .isEqualTo("match");
    }

    @Test
    void aHugeNumberIsRefused() {
        assertThat(refusal(() -> FILTERS.xpath(SHOP.type("order"), "/order[@id * 1" + "0".repeat(30_000) + ".0 > 1]"))
                        .message())
                .contains("digits");
    }

    static Stream<String> costlySelectors() {
        return Stream.of(
                "customer LIKE '%" + "a".repeat(10_000) + "b'",
                "line.quantity * line.quantity * line.quantity < 0",
                "line.quantity + 5000 <= line.quantity",
                "line.quantity + 5000 BETWEEN line.quantity AND line.quantity",
                IntStream.range(0, 1000).mapToObj(i -> "tag LIKE '%x" + i + "'").collect(joining(" OR ")),
                "XPATH '//d" + "[.//d".repeat(12) + "[.//sku]" + "]".repeat(12) + "'");
    }

    @ParameterizedTest
    @MethodSource("costlySelectors")
    void aSelectorIsCutOffToo(String selector) {
        Filter filter = FILTERS.selector(SHOP.type("order"), selector);
        assertThat(outcome(filter, LARGE, Limits.DEFAULT)).startsWith("cut off after");
        assertThat(outcome(filter, SMALL, Limits.DEFAULT)).doesNotStartWith("cut off");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "tag LIKE '%flood%warning'",
                "line.quantity * 2 + 1 = 9999",
                "line.sku IN ('x', 's4999') AND customer > 'a'"
            })
    void anHonestSelectorRunsOnALargeEvent(String selector) {
        assertThat(outcome(FILTERS.selector(SHOP.type("order"), selector), LARGE, Limits.DEFAULT))
                .isEqualTo("match");
    }

    @Test
    void theLimitCanBeSet() {
        Filter pairs = FILTERS.xpath(SHOP.type("order"), "every $a in //tag, $b in //tag satisfies $a = $b");
        assertThat(outcome(pairs, SMALL, Limits.DEFAULT)).isEqualTo("match");
        assertThat(outcome(pairs, SMALL, new Limits(9, 9, 9, 9, 1000))).startsWith("cut off");
    }

    @Test
    void eachFilterHasABudgetOfItsOwn() {
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        List<String> honest = List.of("/order[tag = 'a']", "/order[matches(tag[1], 'a')]", "count(//tag) = 12");
        List<String> costly = costlyOnAnyEvent().limit(3).toList();
        for (int i = 0; i < 3; i++) {
            Stream.of(costly.get(i), honest.get(i))
                    .forEach(xpath -> index.add(xpath, FILTERS.xpath(SHOP.type("order"), xpath)));
        }
        List<String> failed = new ArrayList<>();
        assertThat(index.match(new Candidate(SMALL), (xpath, reason) -> failed.add(xpath)))
                .containsExactlyInAnyOrderElementsOf(honest);
        assertThat(failed).containsExactlyInAnyOrderElementsOf(costly);
    }

    @Test
    void theSameFilterIsAnEqualConditionAndCostsTheSameEachTime() {
        Condition one = FILTERS.xpath(SHOP.type("order"), "/order[some $t in tag satisfies matches($t, 'b+')]")
                .condition();
        Condition same = FILTERS.xpath(SHOP.type("order"), "/order[ some $x in tag satisfies fn:matches($x,\"b+\") ]")
                .condition();
        assertThat(one)
                .isEqualTo(same)
                .hasSameHashCodeAs(same)
                .isNotEqualTo(FILTERS.xpath(SHOP.type("order"), "/order[some $t in tag satisfies matches($t, 'c+')]")
                        .condition());
        assertThat(one.toString()).contains("matches($v0, 'b+'").doesNotContain("work:");
        Candidate candidate = new Candidate(SMALL);
        Set<Long> spent = new HashSet<>();
        for (Condition condition : List.of(one, one, same)) {
            candidate.begin();
            assertThat(condition.holds(SMALL.root(), candidate)).isFalse();
            spent.add(candidate.budget().spent());
        }
        assertThat(spent).hasSize(1);
    }

    private static String outcome(Filter filter, Event event, Limits limits) {
        Candidate candidate = new Candidate(event, limits);
        try {
            return filter.condition().holds(event.root(), candidate) ? "match" : "no match";
        } catch (FilterFailure e) {
            return String.valueOf(e.getMessage());
        }
    }

    private static String nest(int depth, IntFunction<String> open, String inside, String close) {
        return IntStream.range(0, depth).mapToObj(open).collect(joining()) + inside + close.repeat(depth);
    }

    private static String doubling(String start, String step, String test) {
        return "let $v := " + start + (", $v := " + step).repeat(40) + " return " + test;
    }

    /** A text that the budget pays for, and then something that takes its square. */
    private static String grown(String start, int doublings, String test) {
        return "let $v := " + start + ", $v := $v || $v".repeat(doublings) + " return " + test;
    }
}
