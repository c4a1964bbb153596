package org.ontobus.benchmarks.queries;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * CQ-Buddy's selection, range and join queries, on changes to 10,000 tuples, of which a fifth get four fifths of the changes
 * and of the selections. With the overlap's probability a query has the form of an earlier one. Otherwise it tests and
 * selects two further attributes, chosen at random.
 */
final class Workload {
    static final int TUPLES = 10_000;
    static final List<String> ATTRIBUTES =
            IntStream.range(0, 20).mapToObj(i -> "a" + i).toList();

    private static final int EVENTS = 10_000;

    final List<Asked> queries = new ArrayList<>();

    /** Each has its identity, its change ratio, and the attributes. */
    final List<Object[]> changes = new ArrayList<>();

    /** A query with a question mark for each constant. Its first column is the identity. */
    record Form(boolean joins, String columns, List<String> tests) {
        String where() {
            return String.join(" and ", tests);
        }
    }

    record Asked(Form form, List<Object> constants) {}

    Workload(int count, double overlap) {
        Random random = new Random(1);
        for (int i = 0; i < count; i++) {
            int kind = i % 3;
            Form form = i < 3
                    ? form(kind, 0, random)
                    : random.nextDouble() < overlap
                            ? queries.get(3 * random.nextInt(i / 3) + kind).form
                            : form(kind, 2, random);
            List<Object> constants = new ArrayList<>(
                    List.of(kind == 0 ? (Object) identity(random) : (Object) (1 + random.nextInt(4000) / 1000.0)));
            form.tests.stream()
                    .skip(1)
                    .forEach(test -> constants.add((long) (test.contains("<") ? 80 : 0) + random.nextInt(20)));
            queries.add(new Asked(form, constants));
        }
        for (int i = 0; i < EVENTS; i++) {
            changes.add(Stream.concat(
                            Stream.of(identity(random), random.nextGaussian()),
                            random.longs(ATTRIBUTES.size(), 0, 100).boxed())
                    .toArray());
        }
    }

    static String profile(long identity) {
        return "The company with the number " + identity;
    }

    private static long identity(Random random) {
        return random.nextInt(5) > 0 ? random.nextInt(TUPLES / 5) : random.nextInt(TUPLES / 5, TUPLES);
    }

    private static Form form(int kind, int further, Random random) {
        List<String> attributes = new ArrayList<>(ATTRIBUTES);
        Collections.shuffle(attributes, random);
        List<String> tests = new ArrayList<>(List.of(kind == 0 ? "identity = ?" : "ratio > ?"));
        attributes
                .subList(0, further)
                .forEach(name ->
                        tests.add(name + " " + List.of("<", "<=", ">", ">=").get(random.nextInt(4)) + " ?"));
        List<String> columns =
                new ArrayList<>(kind == 2 ? List.of("identity", "ratio", "profile") : List.of("identity", "ratio"));
        columns.addAll(attributes.subList(further, 2 * further));
        return new Form(kind == 2, String.join(", ", columns), tests);
    }
}
