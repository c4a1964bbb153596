package org.ontobus.ontology.saxon;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import net.sf.saxon.Configuration;
import net.sf.saxon.expr.XPathContext;
import net.sf.saxon.lib.ExtensionFunctionCall;
import net.sf.saxon.lib.ExtensionFunctionDefinition;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.NamespaceUri;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.om.SequenceIterator;
import net.sf.saxon.om.StructuredQName;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.DoubleValue;
import net.sf.saxon.value.EmptySequence;
import net.sf.saxon.value.ObjectValue;
import net.sf.saxon.value.SequenceType;
import net.sf.saxon.value.StringValue;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.locating.Verdict;
import org.ontobus.ontology.locating.Whereabouts;
import org.ontobus.ontology.xpath.PlaceCalls;

/** One of the {@link PlaceCalls}, as Saxon calls it. */
final class PlaceFunction extends ExtensionFunctionDefinition {
    static final NamespaceUri NAMESPACE = NamespaceUri.of(SaxonParser.PREFIX_NAMESPACE + "ob");

    private static final Whereabouts ABSENT =
            Whereabouts.unknown("the event has nothing where the filter looks for a place");

    /** For reading a place that the filter computes. The event's own are read once for all filters. */
    private static final long STEPS_A_CHAR = 50;

    private final String name;
    private final int arity;

    private PlaceFunction(String name, int arity) {
        this.name = name;
        this.arity = arity;
    }

    static void addAll(Configuration configuration) {
        PlaceCalls.ARITIES.forEach(
                (name, arity) -> configuration.registerExtensionFunction(new PlaceFunction(name, arity)));
        configuration.registerExtensionFunction(new PlaceFunction(PlaceCalls.REQUIRED, 1));
        configuration.registerExtensionFunction(new PlaceFunction(PlaceCalls.CONSTANT, 1));
    }

    @Override
    public StructuredQName getFunctionQName() {
        return new StructuredQName("ob", NAMESPACE, name.substring("ob:".length()));
    }

    @Override
    public SequenceType[] getArgumentTypes() {
        SequenceType type = name.equals(PlaceCalls.POINT) || name.equals(PlaceCalls.CIRCLE)
                ? SequenceType.OPTIONAL_ATOMIC
                : SequenceType.ANY_SEQUENCE;
        return Collections.nCopies(arity, type).toArray(SequenceType[]::new);
    }

    @Override
    public SequenceType getResultType(SequenceType[] arguments) {
        return switch (name) {
            case PlaceCalls.DISTANCE -> SequenceType.OPTIONAL_DOUBLE;
            case PlaceCalls.POINT, PlaceCalls.CIRCLE -> SequenceType.OPTIONAL_STRING;
            case PlaceCalls.REQUIRED, PlaceCalls.CONSTANT -> SequenceType.ANY_SEQUENCE;
            default -> SequenceType.SINGLE_BOOLEAN;
        };
    }

    @Override
    public ExtensionFunctionCall makeCallExpression() {
        return new Call();
    }

    /** One place in an expression where the function is called. */
    private final class Call extends ExtensionFunctionCall {
        private volatile @Nullable ObjectValue<Whereabouts> constant;

        @Override
        public Sequence call(XPathContext context, Sequence[] arguments) throws XPathException {
            Placing placing = Placing.of(context.getController());
            return switch (name) {
                case PlaceCalls.INTERSECTS ->
                    BooleanValue.get(placing.answer(Verdict.some(
                            places(arguments[0], placing),
                            places(arguments[1], placing),
                            placing.survey,
                            placing.survey::intersect)));
                case PlaceCalls.WITHIN ->
                    BooleanValue.get(placing.answer(Verdict.within(
                            places(arguments[0], placing), places(arguments[1], placing), placing.survey)));
                case PlaceCalls.DISTANCE ->
                    distance(places(arguments[0], placing), places(arguments[1], placing), placing);
                case PlaceCalls.UNPLACED -> BooleanValue.get(Whereabouts.doubt(places(arguments[0], placing)) != null);
                case PlaceCalls.REQUIRED -> required(arguments[0].materialize());
                case PlaceCalls.CONSTANT -> constant(arguments[0], placing);
                default -> joined(arguments);
            };
        }

        private Sequence constant(Sequence text, Placing placing) throws XPathException {
            ObjectValue<Whereabouts> known = constant;
            if (known == null) {
                known = new ObjectValue<>(placing.locator.of(text.head().getStringValue()));
                constant = known;
            }
            return known;
        }
    }

    private static Sequence required(Sequence places) throws XPathException {
        return places.head() == null ? new ObjectValue<>(ABSENT) : places;
    }

    private static Sequence distance(List<Whereabouts> some, List<Whereabouts> others, Placing placing) {
        if (some.isEmpty() || others.isEmpty()) {
            return EmptySequence.getInstance();
        }
        double km = Whereabouts.distanceKm(some, others, placing.survey);
        String doubt = Whereabouts.doubt(Whereabouts.doubt(some) != null ? some : others);
        return new DoubleValue(km > 0 && placing.answer(new Verdict(false, doubt)) ? 0 : km);
    }

    private static Sequence joined(Sequence[] arguments) throws XPathException {
        List<String> numbers = new ArrayList<>();
        for (Sequence argument : arguments) {
            Item number = argument.head();
            if (number == null) {
                return EmptySequence.getInstance();
            }
            numbers.add(number.getStringValue());
        }
        return new StringValue(PlaceCalls.text(numbers));
    }

    private static List<Whereabouts> places(Sequence argument, Placing placing) {
        List<Whereabouts> places = new ArrayList<>();
        SequenceIterator items = argument.iterate();
        for (Item item = items.next(); item != null; item = items.next()) {
            if (item instanceof ObjectValue<?> read && read.getObject() instanceof Whereabouts known) {
                places.add(known);
            } else if (item instanceof FieldNode node) {
                places.add(placing.locator.of(node.at.field()));
            } else {
                String text = item.getStringValue();
                placing.survey.work().accept(STEPS_A_CHAR * text.length());
                places.add(placing.locator.of(text));
            }
        }
        return places;
    }
}
