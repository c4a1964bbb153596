package org.ontobus.ontology.saxon;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import java.util.function.BiFunction;
import net.sf.saxon.om.Item;
import net.sf.saxon.om.Sequence;
import net.sf.saxon.trans.XPathException;
import net.sf.saxon.value.BooleanValue;
import net.sf.saxon.value.SequenceExtent;
import net.sf.saxon.value.SequenceType;
import net.sf.saxon.value.StringValue;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.regex.BadRegex;
import org.ontobus.ontology.regex.Regexes;
import org.ontobus.ontology.work.CutOff;
import org.ontobus.ontology.xpath.Expr;

/** {@code matches}, {@code replace} or {@code tokenize}, by {@link Regexes} in place of Saxon's own matcher. */
final class RegexFunction extends WorkFunction {
    static final Map<String, RegexFunction> BY_NAME = Map.of(
            "matches",
            new RegexFunction(
                    "matches",
                    SequenceType.SINGLE_BOOLEAN,
                    (regexes, texts) -> BooleanValue.get(regexes.matches(texts[0], texts[1], texts[2]))),
            "replace",
            new RegexFunction(
                    "replace",
                    SequenceType.SINGLE_STRING,
                    (regexes, texts) -> new StringValue(regexes.replace(texts[0], texts[1], texts[2], texts[3]))),
            "tokenize",
            new RegexFunction(
                    "tokenize",
                    SequenceType.STRING_SEQUENCE,
                    (regexes, texts) ->
                            SequenceExtent.makeSequenceExtent(regexes.tokenize(texts[0], texts[1], texts[2]).stream()
                                    .map(StringValue::new)
                                    .toList())));

    private final SequenceType result;
    private final BiFunction<Regexes, String[], Sequence> body;

    private RegexFunction(String name, SequenceType result, BiFunction<Regexes, String[], Sequence> body) {
        super(name);
        this.result = result;
        this.body = body;
    }

    /** With one argument, {@code tokenize} has no pattern. */
    static boolean standsFor(String function, int arguments) {
        return BY_NAME.containsKey(function) && arguments > 1;
    }

    /** Where all but the text is written out, this tries it, so that a mistake is refused at once. */
    static Expr call(String name, List<Expr> written, List<Expr> arguments, Regexes trial) {
        RegexFunction function = requireNonNull(BY_NAME.get(name));
        if (written.stream().skip(1).allMatch(Expr.Quoted.class::isInstance)) {
            String[] texts = {" ", "", "", ""};
            for (int i = 1; i < written.size(); i++) {
                texts[i] = ((Expr.Quoted) written.get(i)).value();
            }
            try {
                Sequence unused = function.body.apply(trial, texts);
            } catch (BadRegex e) {
                throw new RefusedException(Problem.of(Code.BAD_FILTER, "in " + name + "(), " + e.getMessage())
                        .withFound(texts[1]));
            } catch (CutOff e) {
                throw new RefusedException(
                        Problem.of(Code.TOO_LARGE, "the regular expression is too large: it was " + e.getMessage())
                                .withFound(texts[1]));
            }
        }
        return function.call(arguments);
    }

    @Override
    Sequence apply(Sequence[] arguments, EventTree tree) throws XPathException {
        String[] texts = {"", "", "", ""};
        for (int i = 0; i < arguments.length; i++) {
            Item item = arguments[i].materialize().head();
            texts[i] = item == null ? "" : item.getStringValue();
        }
        return body.apply(tree.regexes(), texts);
    }

    @Override
    public SequenceType[] getArgumentTypes() {
        return new SequenceType[] {SequenceType.OPTIONAL_STRING, SequenceType.SINGLE_STRING};
    }

    @Override
    public SequenceType getResultType(SequenceType[] supplied) {
        return result;
    }
}
