package org.ontobus.ontology.saxon;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.saxon.expr.sort.AtomicMatchKey;
import net.sf.saxon.expr.sort.CodepointCollator;
import net.sf.saxon.lib.StringCollator;
import net.sf.saxon.om.GroundedValue;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.AtomicValue;
import net.sf.saxon.value.DoubleValue;
import net.sf.saxon.value.StringValue;
import org.ontobus.ontology.work.Budget;
import org.ontobus.ontology.work.Texts;
import org.ontobus.ontology.xpath.Expr;

/** What is paid before a call of a function whose work can outgrow its arguments and its result. */
final class Tolls {
    /** Stands for a cast of text to an exact number, or to what holds one. */
    static final String CAST = "cast";

    /** Stands for a cast to {@code xs:language}, which Saxon checks by a regular expression of its own. */
    static final String LANGUAGE = "language";

    /** The widths in a picture such as {@code [Y,4-6]}. */
    private static final Pattern WIDTH = Pattern.compile("[,-]\\s*+(\\d[\\d\\s]*+)");

    private interface Toll {
        void pay(List<GroundedValue> arguments, Budget budget) throws XPathException;
    }

    /** {@code from} is the fewest arguments with which the function has a toll. */
    private record Due(int from, Toll toll) {}

    private static final Map<String, Due> BY_FUNCTION = new HashMap<>();

    static {
        due(CAST, 1, Tolls::cast);
        due(LANGUAGE, 1, (arguments, budget) -> budget.spendProduct(Math.pow(length(arguments, 0), 2)));
        due("contains substring-before substring-after", 2, Tolls::search);
        due(
                "translate",
                3,
                (arguments, budget) ->
                        budget.spendProduct((1.0 + length(arguments, 0)) * (8 + length(arguments, 1)) / 8));
        due(
                "string-join",
                2,
                (arguments, budget) -> budget.spendProduct(arguments.get(0).getLength() * length(arguments, 1)));
        due("contains-token", 2, (arguments, budget) -> budget.spendProduct(8 * Meter.size(arguments.get(0))));
        due("upper-case lower-case", 1, (arguments, budget) -> Texts.payForCase(text(arguments, 0), budget));
        due("normalize-unicode", 1, Tolls::normalize);
        due("sort", 1, Tolls::sort);
        due("distinct-values", 1, Tolls::distinct);
        due("round round-half-to-even", 2, Tolls::round);
        due("format-number format-integer format-date format-dateTime format-time", 2, Tolls::format);
    }

    static final WorkFunction FUNCTION = new WorkFunction("toll") {
        @Override
        Sequence apply(Sequence[] arguments, EventTree tree) throws XPathException {
            List<GroundedValue> values = new ArrayList<>();
            for (Sequence argument : arguments) {
                values.add(argument.materialize());
            }
            tree.budget.spend(4L * Budget.OBJECT);
            String function = values.remove(values.size() - 1).getStringValue();
            requireNonNull(BY_FUNCTION.get(function)).toll.pay(values, tree.budget);
            return values.get(0);
        }
    };

    private Tolls() {}

    static boolean isDue(String function, int arguments) {
        Due due = BY_FUNCTION.get(function);
        return due != null && arguments >= due.from;
    }

    /** The first of the function's arguments, once the toll is paid. */
    static Expr before(String function, List<Expr> arguments) {
        return FUNCTION.call(Stream.concat(arguments.stream(), Stream.of(new Expr.Quoted(function)))
                .toList());
    }

    private static void due(String functions, int from, Toll toll) {
        Stream.of(functions.split(" ")).forEach(function -> BY_FUNCTION.put(function, new Due(from, toll)));
    }

    private static void cast(List<GroundedValue> arguments, Budget budget) {
        for (Item item : arguments.get(0).asIterable()) {
            if (item instanceof StringValue) {
                Texts.payForDigits(item.getStringValue(), budget);
            }
        }
    }

    /** Does the search once itself, since the worst case is far from the usual one. */
    private static void search(List<GroundedValue> arguments, Budget budget) {
        boolean collated = arguments.size() > 2;
        String text = text(arguments, 0);
        String part = text(arguments, 1);
        if (collated && text(arguments, 2).equals(Collations.IGNORING_CASE)) {
            budget.spend(text.length());
            Texts.indexOf(Collations.key(text), Collations.key(part), budget);
        } else {
            Texts.indexOf(text, part, budget);
        }
    }

    /** Each run of combining marks is sorted by insertion. */
    private static void normalize(List<GroundedValue> arguments, Budget budget) {
        long run = 0;
        for (int c : text(arguments, 0).codePoints().toArray()) {
            run = c < 0x300 || (Character.isLetter(c) && Character.getType(c) != Character.MODIFIER_LETTER)
                    ? 0
                    : run + 1;
            budget.spend(2 * run);
        }
    }

    private static void sort(List<GroundedValue> arguments, Budget budget) {
        GroundedValue items = arguments.get(0);
        double size = Meter.size(items);
        for (Item item : items.asIterable()) {
            size += 2.0 * Budget.OBJECT
                    + (item instanceof FieldNode ? item.getStringValue().length() / 4.0 : 0);
        }
        budget.spendProduct(size * (Integer.SIZE - Integer.numberOfLeadingZeros(items.getLength())));
    }

    /** Values can be chosen to share a hash code, so this fills a table like Saxon's and counts the comparisons. */
    private static void distinct(List<GroundedValue> arguments, Budget budget) throws XPathException {
        StringCollator collator = arguments.size() > 1 && arguments.get(1).head() != null
                ? Engine.PROCESSOR.getUnderlyingConfiguration().getCollation(text(arguments, 1))
                : CodepointCollator.getInstance();
        Map<Integer, List<AtomicMatchKey>> byHash = new HashMap<>();
        for (Item item : arguments.get(0).asIterable()) {
            AtomicMatchKey key = ((AtomicValue) item).getXPathMatchKey(collator, 0, 31);
            List<AtomicMatchKey> alike = byHash.computeIfAbsent(key.hashCode(), unused -> new ArrayList<>(1));
            budget.spendProduct((2.0 + alike.size()) * (Budget.OBJECT + Meter.size(item)));
            if (!alike.contains(key)) {
                alike.add(key);
            }
        }
    }

    private static void round(List<GroundedValue> arguments, Budget budget) {
        String places = text(arguments, 1).trim();
        if (places.matches("[+-]?\\d+")) {
            budget.spendProduct(Texts.ofDigits(Double.parseDouble(places)));
        }
    }

    private static void format(List<GroundedValue> arguments, Budget budget) {
        String picture = text(arguments, 1);
        budget.spendProduct(500 + 40.0 * picture.length() + Texts.ofDigits(picture.length()));
        // A double has up to 309 digits when it is written out.
        budget.spendProduct(Texts.ofDigits(
                arguments.get(0).head() instanceof DoubleValue number && !(Math.abs(number.getDoubleValue()) < 1e18)
                        ? 309
                        : 0));
        for (Matcher width = WIDTH.matcher(picture); width.find(); ) {
            if (picture.contains("[")) {
                budget.spendProduct(
                        Texts.ofDigits(Double.parseDouble(width.group(1).replaceAll("\\s", ""))));
            }
        }
    }

    private static double length(List<GroundedValue> arguments, int position) {
        return text(arguments, position).length();
    }

    private static String text(List<GroundedValue> arguments, int position) {
        Item item = arguments.get(position).head();
        return item == null ? "" : item.getStringValue();
    }
}
