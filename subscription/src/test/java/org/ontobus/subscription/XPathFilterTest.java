package org.ontobus.subscription;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.ontobus.testing.Fixtures.ORDER_XSD;
import static org.ontobus.testing.Fixtures.event;
import static org.ontobus.testing.Fixtures.ontology;
import static org.ontobus.testing.Fixtures.order;
import static org.ontobus.testing.Fixtures.refusal;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.events.Event;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.subscription.conditions.Candidate;

class XPathFilterTest {
    private static final Ontology SHOP = ontology(ORDER_XSD);
    private static final String ORDER = order(
            "id='7' timestamp='2030-01-01T12:00:00+02:00'",
            "<customer>Ann</customer><state>open</state>"
                    + "<tag>open</tag><tag>x</tag><line><sku>a</sku><quantity>1</quantity><quantity>100</quantity><price currency='EUR'>18.00</price></line>"
                    + "<line><gift>b</gift></line><extra><note kind='k'>one <b>two</b> three</note><a>v</a><c>v</c></extra>");

    private static boolean matches(Ontology ontology, String type, String xpath, String document) {
        Event event = event(ontology, document);
        return new Filters(ontology, Limits.DEFAULT)
                .xpath(ontology.type(type), xpath)
                .condition()
                .holds(event.root(), new Candidate(event));
    }

    private static Problem refused(String xpath) {
        return refusal(() -> new Filters(SHOP, Limits.DEFAULT).xpath(SHOP.type("order"), xpath));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/order[line[quantity>10 and quantity<20]]",
                "/order[line/price=18]",
                "/order[line/price='18']",
                "/",
                "/order/..",
                "//*[.='v']",
                "//gift/ancestor::*[1]/self::line",
                "(//gift/ancestor::*)[1]/self::line",
                "//gift/ancestor::order",
                "//line[2]/preceding-sibling::*[1]/sku",
                "reverse(//gift/ancestor::*)[1]/self::line",
                "//quantity[2] = 100",
                "(//tag)[last()] = 'x'",
                "//sku/following::gift",
                "//line/../@id",
                "/order/extra/note = 'one two three'",
                "//note/text()[2] = ' three'",
                "//note[@kind]/b",
                "count(/order/node()) = 8",
                "/order/descendant::b",
                "let $n := //quantity return max($n) - min($n) eq 99",
                "every $l in //line satisfies $l/sku",
                "for $t in //tag return $t[. = 'y']",
                "if (//gift) then //sku = 'a' else false()",
                "//tag ! upper-case(.) = 'X'",
                "//sku || '!' = 'a!'",
                "//price castable as xs:decimal",
                "//sku instance of element()",
                "number(//price) instance of xs:double+",
                "-/order/@id + 8 = 1",
                "7 idiv 2 = 7 mod 4",
                "/order/@id div 2 = 3.5",
                "//line except //line[gift]",
                "//line[1] is //sku/..",
                "//sku << //gift",
                "math:sqrt(//quantity[2]) = 10",
                "name(/*) = 'order'",
                "xs:dateTime(/order/@timestamp) + xs:dayTimeDuration('PT2H') = xs:dateTime('2030-01-01T12:00:00Z')",
                "/*:order/*:tag",
                "/order/element(tag)",
                "string-join(//tag, ',') => tokenize(',') = 'x'",
                "//customer = \"Ann's\"",
                "head(//line)/sku",
                "tail(//line)/sku",
                "subsequence(//tag, 2) = 'x'",
                "data(/order/@id) = '7'",
                "//order",
                "/order[2]",
                "/order[position() = last()]",
                "/order[0.1 + 0.2 = 0.3]",
                "/order[(: a comment :) true()]",
                "/order[()]",
                "/order/extra[a = c]"
            })
    void answersAsXPathDoesOnTheSource(String xpath) throws Exception {
        assertThat(matches(SHOP, "order", xpath, ORDER) ? SourceScan.Answer.MATCH : SourceScan.Answer.NO_MATCH)
                .isEqualTo(new SourceScan(xpath).on(SourceScan.parse(ORDER)));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            /order[id=7]                                   ; true
            /order[@customer='Ann']                        ; true
            //currency='EUR'                               ; true
            /order[customer=Ann]                           ; true
            /order[customer=(Bob, Ann)]                    ; true
            /order[customer!=Ann]                          ; false
            /order[state=tag]                              ; true
            /order/extra[a=v]                              ; false
            /order[timestamp='2030-01-01T10:00:00Z']       ; true
            /order['2030-01-01T11:00:00Z' < timestamp]     ; false
            /order[timestamp ge '2030-01-01T10:00:00']     ; true
            /BaseEvent[id=7]                               ; true
            /shop:order[shop:customer='Ann']               ; true
            """)
    void addsItsOwnRulesWhetherOrNotSaxonIsNeeded(String xpath, boolean expected) {
        assertThat(matches(SHOP, "order", xpath, ORDER)).isEqualTo(expected);
        assertThat(matches(SHOP, "order", "string(boolean(" + xpath + ")) eq 'true'", ORDER))
                .isEqualTo(expected);
    }

    @Test
    void seesValuesTrimmedAndUnderEveryNameThatTheOntologyGivesThem() {
        Ontology mapped = ontology(ORDER_XSD, """
                shop:order rdfs:subClassOf ex:Sale . ex:Refund rdfs:subClassOf ex:Sale .
                shop:customer owl:equivalentProperty ex:buyer . shop:tag rdfs:subPropertyOf ex:label .""");
        String document = order("", "<customer>\n Ann </customer><tag>t</tag>");

        assertThat(matches(mapped, "Sale", "/Sale[buyer='Ann' and customer='Ann' and label='t']", document))
                .isTrue();
        assertThat(matches(mapped, "Sale", "/Sale[string-length(customer)=3]", document))
                .isTrue();
        assertThat(matches(mapped, "Sale", "/Refund", document)).isFalse();
    }

    /** Saxon's own shortcut takes an untyped NaN to be above every number, so it cannot be the reference here. */
    @Test
    void notANumberIsInNoRange() {
        String document = order("<line><sku/><weight>NaN</weight></line>");

        assertThat(matches(SHOP, "order", "//line[weight >= 2 or weight < 2 or weight = 2]", document))
                .isFalse();
        assertThat(matches(SHOP, "order", "//line[weight != 2]", document)).isTrue();
    }

    @Test
    void anErrorIsNoMatchForThatSubscriptionAlone() {
        Filters filters = new Filters(SHOP, Limits.DEFAULT);
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        List<String> failing = IntStream.range(0, 20)
                .mapToObj(i -> "/order[customer" + (i % 2 == 0 ? ">" : "=") + i + "]")
                .toList();
        Stream.concat(failing.stream(), Stream.of("/order[xs:int(customer)]", "/order"))
                .forEach(xpath -> index.add(xpath, filters.xpath(SHOP.type("order"), xpath)));
        Map<String, String> reasons = new HashMap<>();

        assertThat(index.match(new Candidate(event(SHOP, ORDER)), reasons::put)).containsExactly("/order");
        assertThat(reasons)
                .hasSize(21)
                .allSatisfy((xpath, reason) -> assertThat(reason).contains("Ann"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            /order[line/quantty>1]      ; UNKNOWN_NAME ; /order/line: no loaded schema has this name here
            /order[custmer='a']         ; UNKNOWN_NAME ; allowed: customer
            /order[sku='a']             ; UNKNOWN_NAME ; .//sku finds
            /order[count(lines)>1]      ; UNKNOWN_NAME ; allowed: line
            /ordr                       ; UNKNOWN_NAME ; allowed: order
            customer='a'                ; UNKNOWN_NAME ; write /*[customer
            /order[id>                  ; BAD_FILTER   ; at character
            /order[nope(id)]            ; BAD_FILTER   ; nope
            ob:intersect(., '1,2')      ; BAD_FILTER   ; the nearest are ob:intersects,
            /order[startswith(tag,'a')] ; BAD_FILTER   ; the nearest are starts-with,
            /order['a' + 1]             ; BAD_FILTER   ; Arithmetic
            doc('a.xml')                ; BAD_FILTER   ; cannot use the function doc()
            unparsed-text('a.txt')      ; BAD_FILTER   ; cannot use
            environment-variable('A')   ; BAD_FILTER   ; cannot use
            parse-xml('<a/>')           ; BAD_FILTER   ; cannot use
            doc#1('a.xml')              ; BAD_FILTER   ; cannot use
            sum(1 to 2000000000)        ; BAD_FILTER   ; a range
            (function() { 1 })()        ; BAD_FILTER   ; cannot use
            """)
    void refusesWithTheReason(String xpath, Code code, String words) {
        assertThat(refused(xpath).toString()).contains(words).endsWith("[" + code + "]");
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            /order[matches(*, 'a')]   ; of fn:matches() ; put the call in a predicate
            /order[@id gt 1]          ; not comparable  ; use =, < and the like
            """)
    void anErrorOnAnEventShowsTheWayOut(String xpath, String cause, String advice) {
        SubscriptionIndex<String> index = new SubscriptionIndex<>();
        index.add("", new Filters(SHOP, Limits.DEFAULT).xpath(SHOP.type("order"), xpath));
        Map<String, String> reasons = new HashMap<>();
        assertThat(index.match(new Candidate(event(SHOP, ORDER)), reasons::put)).isEmpty();
        assertThat(reasons.get("")).contains(cause, advice);
    }

    @Test
    void aSignatureWildcardAdmitsItsContentButNoMistake() {
        Ontology signed = ontology(ORDER_XSD.replace(
                "</xs:sequence>\n  <xs:attribute",
                "<xs:any namespace='urn:sig' minOccurs='0'/></xs:sequence><xs:attribute"));

        assertThat(matches(
                        signed,
                        "order",
                        "/order[Signature/Id='1'][state!=open or customer=c]",
                        order("<Signature xmlns='urn:sig' Id='1'/>")))
                .isTrue();
        assertThat(refusal(() -> matches(signed, "order", "/order[custmer]", order("")))
                        .allowed())
                .startsWith("customer");
    }

    @Test
    void holdsTheLimitsExactlyAndTakesLongFlatFilters() {
        IntFunction<String> nested =
                depth -> "/order[" + "not(".repeat(depth - 1) + "count(tag) = 2" + ")".repeat(depth - 1) + "]";

        assertThat(matches(SHOP, "order", nested.apply(63), ORDER)).isTrue();
        assertThat(refused(nested.apply(64)).message()).contains("max-filter-depth");
        assertThat(matches(SHOP, "order", "/order" + "[@id]".repeat(64), ORDER)).isTrue();
        assertThat(refused("/order" + "[@id]".repeat(65)).code()).isEqualTo(Code.TOO_DEEP);
        assertThat(refused("-".repeat(30_000) + "/order/@id").code()).isEqualTo(Code.TOO_DEEP);
        assertThat(refused("/order" + " ".repeat(32 * 1024)).message()).contains("max-filter-bytes");
        assertThat(matches(
                        SHOP,
                        "order",
                        IntStream.range(0, 2000).mapToObj(i -> "id=" + i).collect(joining(" or ", "/order[", "]")),
                        ORDER))
                .isTrue();
    }
}
