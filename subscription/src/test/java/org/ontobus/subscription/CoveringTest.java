package org.ontobus.subscription;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.types.EventType;
import org.ontobus.testing.Fixtures;

class CoveringTest {
    private static final Ontology SHOP = Fixtures.ontology(
            Fixtures.ORDER_XSD,
            "ex:Gift rdfs:subClassOf shop:order . ex:Loan rdfs:subClassOf shop:order . ex:note rdfs:domain ex:Gift .");
    private static final Filters FILTERS = new Filters(SHOP, Limits.DEFAULT);

    private static Filter filter(String text) {
        return text.startsWith("/") ? FILTERS.xpath(SHOP.type("order"), text) : on("order", "", text);
    }

    private static Filter on(String type, String channel, String selector) {
        return FILTERS.selector(SHOP.type(type), channel, selector, Map.of());
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            ``                                      ; id = 1                                         ; always
            id = 1                                  ; ``                                             ; no
            id > 1                                  ; id BETWEEN 2 AND 5 AND tag = 'a'               ; always
            id > 2                                  ; id >= 2                                        ; no
            id > 9007199254740992                   ; id >= 9007199254740992                         ; no
            id >= 3                                 ; id > 2                                         ; valid
            id < 5 OR id >= 5                       ; id BETWEEN 0 AND 9                             ; always
            id BETWEEN 1 AND 9                      ; id > 1 AND id < 9                              ; valid
            line.weight BETWEEN 1 AND 9             ; line.weight > 1 AND line.weight < 9            ; no
            tag IN ('a', 'b', 'c')                  ; tag = 'a' OR tag = 'c'                         ; always
            tag LIKE 'a%'                           ; tag LIKE 'ab%c' OR tag IN ('a', 'ax')          ; always
            tag LIKE 'ab%'                          ; tag LIKE 'a%'                                  ; no
            tag IS NOT NULL                         ; tag <> 'a'                                     ; always
            tag NOT IN ('a')                        ; tag NOT IN ('a', 'b')                          ; always
            NOT (tag = 'b')                         ; tag = 'a'                                      ; no
            NOT (customer = 'b')                    ; customer = 'a'                                 ; valid
            state = 'paid'                          ; state <> 'open'                                ; valid
            NOT (hops > 5)                          ; hops < 3                                       ; always
            due > '2030-01-01'                      ; due >= '2030-01-01T03:00:00+02:00'             ; always
            id * 2 > 3                              ; id*2>3 AND rush                                ; always
            /order[line/quantity > 1]               ; /order[line[sku = 'a' and quantity > 2]]       ; always
            /order[line[sku = 'a' and quantity > 2]]; /order[line/sku = 'a' and line/quantity > 2]   ; no
            /order[not(tag > 5)]                    ; /order[not(tag > 3)]                           ; always
            /order[not(tag > 5)]                    ; /order[not(tag)]                               ; always
            /order[tag > 5 or not(tag > 5)]         ; ``                                             ; no
            /order[starts-with(tag, 'a')]           ; /order[tag = 'ab']                             ; no
            /order[starts-with(customer, 'a')]      ; /order[customer = 'ab']                        ; valid
            /order[@id > 3]                         ; /order[@id > 5 and count(tag) > 1]             ; always
            /order[@id > 3]                         ; id = 7                                         ; valid
            line.quantity > 3                       ; /order[line/quantity > 4]                      ; valid
            /order[customer > 3]                    ; /order[customer = '7']                         ; always
            """)
    void provesPlainCases(String wide, String narrow, String when) {
        Filters plain = RandomPairs.FILTERS;
        EventType order = RandomPairs.SHOP.type("order");
        List<Filter> pair = Stream.of(wide, narrow)
                .map(text -> text.startsWith("/") ? plain.xpath(order, text) : plain.selector(order, text))
                .toList();

        assertThat(plain.covers(pair.get(0), pair.get(1))).isEqualTo(when.equals("always"));
        assertThat(plain.coversValid(pair.get(0), pair.get(1))).isEqualTo(!when.equals("no"));
    }

    @ParameterizedTest
    @CsvSource({
        "eu.#,eu,true",
        "eu.#,eu.*.x,true",
        "eu.*,eu.#,false",
        "*.#,#.de,true",
        "#.*,eu.#,true",
        "#,'',true",
        "*,'',false",
        "#.de,eu.#,false"
    })
    void comparesChannels(String wide, String narrow, boolean covers) {
        assertThat(FILTERS.covers(on("order", wide, ""), on("order", narrow, "")))
                .isEqualTo(covers);
    }

    @Test
    void followsTheTypeHierarchy() {
        assertThat(FILTERS.covers(on("order", "", "id > 1"), on("Gift", "", "id > 2")))
                .isTrue();
        assertThat(FILTERS.covers(on("Gift", "", ""), on("order", "", "id > 2")))
                .isFalse();
        assertThat(FILTERS.covers(on("Gift", "", ""), filter("/Gift[@id > 2]"))).isTrue();
    }

    @Test
    void asksPlaceTestsWhatTheyImply() {
        Filter near = filter("/order[ob:distance(customer, '52.2,0.1') < 5]");
        Filter far = filter("/order[ob:distance(customer, '52.2,0.1') < 50]");

        assertThat(FILTERS.covers(far, near)).isTrue();
        assertThat(FILTERS.covers(near, far)).isFalse();
        assertThat(FILTERS.merge(List.of(near, far), 2)).containsExactly(far);
    }

    /** Twelve things in eleven places: a proof by cases would take some 11! steps. */
    @Test
    void givesUpOnAProofThatWouldRunLong() {
        List<String> terms = new ArrayList<>();
        for (int a = 0; a < 12; a++) {
            int thing = a;
            terms.add(IntStream.range(0, 11)
                    .mapToObj(i -> "p" + thing + "=" + i)
                    .collect(Collectors.joining(" OR ", "(", ")")));
            for (int b = 0; b < a; b++) {
                for (int i = 0; i < 11; i++) {
                    terms.add("(p%d<>%d OR p%d<>%d)".formatted(a, i, b, i));
                }
            }
        }
        Filter hard = filter(String.join(" AND ", terms));

        assertThat(FILTERS.covers(filter("FALSE"), hard)).isFalse();
        assertThat(hard.warnings()).isEmpty();
    }

    @ParameterizedTest
    @CsvSource(delimiter = ';', quoteCharacter = '`', textBlock = """
            id BETWEEN 1 AND 5 | id BETWEEN 5 AND 9 | id = 3            ; 9; id BETWEEN 1 AND 9
            id > 1 AND id < 5 | id >= 5 AND id < 9                      ; 9; id > 1 AND id < 9
            id > 1 AND id < 5 | id > 5 AND id < 9                       ; 9; id > 1 AND id < 5 | id > 5 AND id < 9
            rush AND tag = 'a' | tag IN ('b', 'O''N') AND rush          ; 9; tag IN ('b', 'O''N', 'a') AND rush = TRUE
            tag = 'a' AND id = 1 | tag = 'a'                            ; 9; tag = 'a'
            tag = 'a' AND id = 1 | tag = 'b' AND id = 2                 ; 1; tag IN ('a', 'b') AND id IN (1, 2)
            id = 1 AND rush | id = 1 AND tag = 'a'                      ; 1; id = 1
            id BETWEEN 1 AND 2 | id BETWEEN 90 AND 99 | id BETWEEN 3 AND 9; 2; id BETWEEN 1 AND 9 | id BETWEEN 90 AND 99
            tag LIKE 'abc%' | tag = 'abd'                               ; 1; tag LIKE 'ab%'
            tag NOT IN ('a') AND id = 1 | tag NOT IN ('a') AND id = 2   ; 9; id IN (1, 2) AND NOT (tag IN ('a'))
            /order[@id > 1 and @id < 5] | /order[@id > 4 and @id < 9]   ; 9; XPATH '/*[@id > 1]' AND XPATH '/*[@id < 9]'
            /order[tag = 'a' and count(line) > 1] | /order[tag = 'b']   ; 1; XPATH '/*[tag = (''a'', ''b'')]'
            """)
    void mergesPlainCases(String given, int most, String merged) {
        List<Filter> filters =
                Stream.of(given.split(" \\| ")).map(CoveringTest::filter).toList();

        assertThat(FILTERS.merge(filters, most))
                .allMatch(Filter::isIndexed)
                .extracting(Filter::selector)
                .containsExactlyInAnyOrder(merged.split(" \\| "));
    }

    @Test
    void widensTypesAndChannelsAndGivesUpWhatTheWiderTypeLacks() {
        Filter merged = FILTERS.merge(
                        List.of(on("Gift", "eu.de", "id = 1 AND note = 'a'"), on("Loan", "eu.fr", "id = 2")), 1)
                .get(0);

        assertThat(List.of(merged.type().name(), merged.channel(), merged.selector()))
                .containsExactly("order", "eu.*", "id IN (1, 2)");
    }

    @Test
    void mergesThousandsOfBoxesIntoFewThatStayNarrow() {
        Random random = new Random(4);
        List<Filter> filters = IntStream.range(0, 2000)
                .mapToObj(i -> {
                    int low = i % 4 * 10_000 + random.nextInt(1000);
                    return filter(
                            "id BETWEEN %d AND %d AND line.weight BETWEEN %d AND %d".formatted(low, low + 5, i, i + 1));
                })
                .toList();

        List<Filter> merged = FILTERS.merge(filters, 8);

        assertThat(merged).hasSizeLessThanOrEqualTo(8);
        assertThat(filters).allMatch(narrow -> merged.stream().anyMatch(wide -> FILTERS.covers(wide, narrow)));
        assertThat(merged).noneMatch(wide -> FILTERS.covers(wide, filter("id = 5000 AND line.weight = 1000")));
    }
}
