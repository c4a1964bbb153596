package org.ontobus.subscription;

import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.ontobus.ontology.Ontology;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.FilterFailure;
import org.ontobus.testing.Fixtures;

/** Filters over so few paths and constants that one often covers another, and events to try them on. */
record RandomPairs(Random random) {
    static final Ontology SHOP = Fixtures.ontology(Fixtures.ORDER_XSD);
    static final Filters FILTERS = new Filters(SHOP, Limits.DEFAULT);

    /** Each is against the schema, and is kept with a warning. */
    private static final List<String> STRAYS = List.of(
            "<x:state xmlns:x='urn:x'>lost</x:state>",
            "<x:state xmlns:x='urn:x'>paid</x:state>",
            "<x:state xmlns:x='urn:x'><a>open</a></x:state>",
            "<x:state xmlns:x='urn:x' xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:nil='true'/>",
            "<x:customer xmlns:x='urn:x'>2</x:customer>",
            "<id>2.5</id>",
            "<id>7</id><id>a</id>",
            "<id>NaN</id>");

    static boolean takes(Filter filter, Candidate candidate) {
        try {
            candidate.begin();
            return filter.condition().holds(candidate.event().root(), candidate);
        } catch (FilterFailure noMatch) {
            return false;
        }
    }

    List<Candidate> events(int count, boolean valid) {
        return Stream.generate(() -> event(valid)).limit(count).toList();
    }

    private Candidate event(boolean valid) {
        String nil = "<quantity xmlns:i='http://www.w3.org/2001/XMLSchema-instance' i:nil='true'/>";
        String xml = new RandomOrders(random)
                .event()
                .replace("<quantity>11</quantity>", nil)
                .replaceFirst(
                        "</customer>(<state>\\w+</state>)?",
                        "$0" + pick("", "<due>2030-01-01</due>", "<due>2030-01-03</due>")
                                + pick("", "<rush/>", "<rush>1</rush>", "<rush>false</rush>"));
        if (!valid) {
            xml = xml.replace("</order>", STRAYS.get(random.nextInt(STRAYS.size())) + "</order>");
        }
        Object hops = List.<Object>of(1, 2L, 2.5, "2", true, Double.NaN).get(random.nextInt(6));
        return new Candidate(
                Fixtures.event(SHOP, xml), channel("eu", "de"), random.nextBoolean() ? name -> hops : name -> null);
    }

    /** Some filters on the same one or two paths. */
    List<Filter> related(int count) {
        List<String> paths = List.of(path(), path());
        return Stream.generate(() -> filter(paths)).limit(count).toList();
    }

    private String path() {
        return pick(
                "id",
                "id",
                "state",
                "customer",
                "tag",
                "line.quantity",
                "line.weight",
                "line.price",
                "hops",
                "due",
                "rush");
    }

    private Filter filter(List<String> paths) {
        String channel = random.nextInt(6) == 0 ? channel("eu", "de", "*", "#") : "";
        Supplier<String> path = () -> paths.get(random.nextInt(paths.size()));
        String selector = switch (random.nextInt(12)) {
            case 0 -> "XPATH " + Escapes.singleQuoted(new RandomOrders(random).filter(true));
            case 1, 2, 3, 4 -> "XPATH " + Escapes.singleQuoted("/order[" + logic(2, () -> xpath(path.get())) + "]");
            case 5 -> logic(1, () -> "XPATH " + Escapes.singleQuoted("/order[" + xpath(path.get()) + "]"));
            default -> logic(2, () -> sql(path.get()));
        };
        return FILTERS.selector(SHOP.type("order"), channel, selector, Map.of());
    }

    private String logic(int depth, Supplier<String> test) {
        return switch (depth == 0 ? 9 : random.nextInt(8)) {
            case 0, 1, 2 -> "(" + logic(depth - 1, test) + " and " + logic(depth - 1, test) + ")";
            case 3 -> "(" + logic(depth - 1, test) + " or " + logic(depth - 1, test) + ")";
            case 4 -> "not(" + logic(depth - 1, test) + ")";
            default -> test.get();
        };
    }

    private String sql(String path) {
        return path
                + switch (random.nextInt(10)) {
                    case 0 -> " BETWEEN " + constant(path, false) + " AND " + constant(path, false);
                    case 1 ->
                        path.equals("rush") ? "" : " IN (" + constant(path, false) + ", " + constant(path, true) + ")";
                    case 2 -> pick(" IS NULL", " IS NOT NULL");
                    case 3 -> " LIKE " + pick("'a%'", "'ab%'", "'%'", "'o%n'", "'2%'");
                    case 4, 5, 6 -> pick(" = ", " = ", " <> ") + constant(path, true);
                    default -> pick(" < ", " <= ", " > ", " >= ") + constant(path, false);
                };
    }

    private String xpath(String dotted) {
        String path = dotted.equals("hops") || dotted.equals("id") ? pick("@id", "id") : dotted.replace('.', '/');
        Supplier<String> against = () -> pick(" = ", " = ", " != ", " < ", " <= ", " > ", " >= ")
                + constant(dotted, true).replace("TRUE", "'true'").replace("FALSE", "''");
        return switch (random.nextInt(9)) {
            case 0 -> path;
            case 1 -> "starts-with(" + path + ", " + pick("'a'", "'ab'", "'o'", "'1'") + ")";
            case 2, 3 -> path + "[" + logic(1, () -> "." + against.get()) + "]";
            case 4 -> path + "[1]" + against.get();
            default -> path + against.get();
        };
    }

    private String constant(String path, boolean anyKind) {
        if (anyKind && random.nextInt(6) == 0) {
            return pick("2", "'2'", "''", "'a'");
        }
        return switch (path) {
            case "state" -> pick("'open'", "'paid'");
            case "customer", "tag" -> pick("'a'", "'ab'", "'b'", "'2'", "'😀'");
            case "due" -> pick("'2030-01-01T00:00:00Z'", "'2030-01-02T00:00:00Z'", "'2030-01-03'");
            case "rush" -> pick("TRUE", "FALSE");
            default -> pick("0", "1", "2", "2.5", "3", "7", "10");
        };
    }

    private String channel(String... segments) {
        return Stream.generate(() -> pick(segments)).limit(random.nextInt(4)).collect(Collectors.joining("."));
    }

    private String pick(String... choices) {
        return choices[random.nextInt(choices.length)];
    }
}
