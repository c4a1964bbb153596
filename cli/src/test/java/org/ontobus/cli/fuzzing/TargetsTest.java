package org.ontobus.cli.fuzzing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.io.FilePermission;
import java.net.SocketPermission;
import java.nio.file.Path;
import java.security.Permission;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.ontobus.testing.Fixtures;

/** Keeps the fuzzers fit to run, and what they found mended. */
class TargetsTest {
    private static final Map<String, Target> TARGETS = new HashMap<>();

    @TempDir
    static Path folder;

    static Set<String> names() {
        return Target.ALL.keySet();
    }

    static Stream<Arguments> accepted() {
        return Stream.of(
                arguments("events", Fixtures.order("<extra><note xmlns='my notes'>a</note></extra>")),
                arguments(
                        "events",
                        "{\"@type\":\"order\",\"@id\":\"urn:a:\\ud800-\\ud83c\\udf0a\\uffff\",\"customer\":\"c\",\"state\":\"paid\"}"),
                arguments("events", Fixtures.order("<extra><note kind😀='k'><a😀>1</a😀></note></extra>")),
                arguments(
                        "events",
                        "{\"@type\":\"order\",\"@id\":\"http://a/./b\",\"customer\":\"\\ud800c\",\"state\":\"paid\"}"),
                arguments("xpath", "/order[contains(customer, substring(customer, 0.0000000001) || 'b')]"));
    }

    static Stream<Arguments> refused() {
        String doubling = IntStream.range(1, 30)
                .mapToObj(i -> "  a%d: &a%d {x: *a%d, y: *a%d}\n".formatted(i, i, i - 1, i - 1))
                .collect(joining());
        return Stream.of(
                arguments("events", "{\"@type\":\"order\",\"customer\":\"c\",\"id\":100e2147483647}", "bad-value"),
                arguments(
                        "mappings",
                        "ex:S sh:targetClass shop:order ; sh:property [ sh:path _:p ; sh:minCount 1 ] . _:p sh:inversePath _:p .",
                        ".ttl:1: the shape nests too deeply, or a path in it is a part of itself"),
                arguments(
                        "events",
                        "@prefix a: <urn:a#> .\na:b%",
                        "line 2: the Turtle is malformed: it ends in the middle"),
                arguments(
                        "xpath",
                        "/order[" + "2".repeat(40) + "-0\uD83D\uDE00] = 100",
                        "the XPath is wrong at character"),
                arguments(
                        "epl",
                        "create window W#keepall as select k from A; on Keyed e merge W w where w.k = e.k when not matched"
                                + " then insert select k".repeat(4900) + " then insert into X select k",
                        "a statement may have 100 inserts"),
                arguments("selectors", "ASK".repeat(10_000), "words run together"),
                arguments(
                        "mappings",
                        "ex:S sh:targetClass shop:order ; sh:sparql [ sh:select '" + "ASK".repeat(10_000) + "' ] .",
                        "words run together"),
                arguments(
                        "epl",
                        "insert into X select k fromKeyed match_recognize (measures F.k as k pattern (F) define F as F.v > 1)",
                        "see that each is complete"),
                arguments("epl", "insert into X select k from A where 1 < v < 3", "cannot be chained"),
                arguments("epl", "insert into X select k from A where v" + " = v".repeat(6000), "cannot be chained"),
                arguments("epl", "insert into X select v" + " + v".repeat(9000) + " as n from A", "too many terms"),
                arguments("files", "cname: \"\\UFFFFFFFF\"", "an escape names no character"),
                arguments(
                        "mappings",
                        "[] ob:to ex:Sale" + " ; ob:from shop:".repeat(5000) + " .",
                        "no loaded schema has this type"),
                arguments(
                        "epl",
                        "insert into X select a[0].v as v from pattern [[1.] a=A where timer:within(1 min)]",
                        "where Integer is needed"),
                arguments(
                        "epl",
                        "insert into X select k, count(*) from A#time(4) group by k having count(*) > 1 output first",
                        "see that each is complete"),
                arguments("files", "cartemis: &a {x: *a}", "a value holds itself"),
                arguments("files", "cartemis:\n  a0: &a0 1\n" + doubling, "the aliases stand for more than"));
    }

    @Test
    void aCodedDatatypeWithoutASchemeIsGarbage() {
        byte[] input = HexFormat.of()
                .parseHex(
                        "43461b0276ffffffffffffffffff011dffffffff0700000000005b5d000000000020f28b79a6a4d86828dc3025031f823b");

        assertThatThrownBy(() -> target("mesh").run(input)).hasMessageContaining("an IRI has no scheme");
    }

    @ParameterizedTest
    @MethodSource("names")
    void aTargetHasSeedsThatItsParsersAccept(String name) {
        Target target = target(name);
        assertThat(target.seeds()).hasSizeGreaterThan(10).anyMatch(seed -> Oracle.accepts(() -> target.run(seed)));
    }

    @ParameterizedTest(name = "{index}: {0}")
    @MethodSource("accepted")
    void anOddInputIsAcceptedAndPassesItsTargetsChecks(String name, String input) {
        target(name).run(input.getBytes(UTF_8));
    }

    @ParameterizedTest(name = "{index}: {0}, {2}")
    @MethodSource("refused")
    void aWrongInputIsRefusedWithItsReason(String name, String input, String reason) {
        String said =
                Fixtures.refusal(() -> target(name).run(input.getBytes(UTF_8))).toString();

        assertThat(said).contains(reason);
        Oracle.assertClear(said);
    }

    /** It is only asked, and nothing is opened. */
    @Test
    void theSandboxLeavesAnInputOnlyItsFolder() {
        Sandbox sandbox = new Sandbox(folder.resolve("own"));
        Predicate<Permission> allowed = wanted -> sandbox.confine(() -> sandbox.checkPermission(wanted)) == null;
        assertThat(List.<Permission>of(new FilePermission(folder + "/own/a", "read,write")))
                .allMatch(allowed);
        assertThat(List.of(
                        new FilePermission(folder + "/own/../a", "read"),
                        new FilePermission(folder + "/own/a", "execute"),
                        new SocketPermission("127.0.0.1", "connect")))
                .noneMatch(allowed);
    }

    private static Target target(String name) {
        return TARGETS.computeIfAbsent(name, unused -> Target.ALL.get(name).apply(folder));
    }
}
