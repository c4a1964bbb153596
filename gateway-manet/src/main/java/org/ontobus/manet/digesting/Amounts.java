package org.ontobus.manet.digesting;

import java.util.List;
import java.util.stream.IntStream;
import org.ontobus.manet.summary.Digest;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.events.Field;
import org.ontobus.subscription.conditions.Comparison;
import org.ontobus.subscription.conditions.Numbers;
import org.ontobus.subscription.conditions.Operator;

/**
 * Buckets of numbers.
 *
 * @param edges where each bucket but the first begins, in order; with none, numbers are hashed, as suits identifiers
 */
record Amounts(List<String> path, List<Double> edges) implements Lane {
    /** For amounts of which the schema does not say how large they get. */
    static final List<Double> ANY_SIZE =
            List.of(-10.0, 0.0, 1.0, 2.0, 5.0, 10.0, 20.0, 30.0, 50.0, 100.0, 300.0, 1000.0, 10_000.0);

    /** From here on, two whole numbers may be one double. */
    private static final double INEXACT = 0x1p53;

    /** Equal parts of the range, and a bucket on either side for what is outside it. */
    static List<Double> cutting(double least, double greatest) {
        int parts = BUCKETS - 2;
        return IntStream.rangeClosed(0, parts)
                .mapToObj(i -> i == parts ? Math.nextUp(greatest) : least + (greatest - least) * i / parts)
                .toList();
    }

    @Override
    public int bucket(Field field) {
        Field value = field.valueField();
        boolean numeric = value != null
                && (value.datatype().isNumber() || value.datatype().kind() == Datatype.Kind.UNTYPED);
        double number = numeric ? Numbers.parse(field.stringValue()) : Double.NaN;
        return Double.isNaN(number) ? Digest.UNSURE : bucket(number);
    }

    @Override
    public int where(Comparison comparison, boolean outcome) {
        if (!(comparison.literal() instanceof Number literal)
                || !(Math.abs(literal.doubleValue()) < INEXACT)
                || comparison.operator() == Operator.STARTS_WITH) {
            return ALL;
        }
        double bound = literal.doubleValue();
        Operator operator =
                outcome ? comparison.operator() : comparison.operator().opposite();
        if (operator == Operator.EQUAL) {
            return 1 << bucket(bound);
        }
        return switch (edges.isEmpty() ? Operator.NOT_EQUAL : operator) {
            case LESS -> (2 << bucket(Math.nextDown(bound))) - 1;
            case LESS_OR_EQUAL -> (2 << bucket(bound)) - 1;
            case GREATER -> ALL & -(1 << bucket(Math.nextUp(bound)));
            case GREATER_OR_EQUAL -> ALL & -(1 << bucket(bound));
            default -> ALL;
        };
    }

    private int bucket(double number) {
        if (edges.isEmpty()) {
            // Adding zero makes one number of both zeros.
            return Lane.spread(Double.doubleToLongBits(number + 0.0), BUCKETS);
        }
        int bucket = 0;
        while (bucket < edges.size() && number >= edges.get(bucket)) {
            bucket++;
        }
        return bucket;
    }
}
