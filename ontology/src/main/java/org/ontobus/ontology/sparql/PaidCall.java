package org.ontobus.ontology.sparql;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.jena.datatypes.BaseDatatype;
import org.apache.jena.datatypes.TypeMapper;
import org.apache.jena.graph.Node;
import org.apache.jena.graph.NodeFactory;
import org.apache.jena.query.QueryException;
import org.apache.jena.sparql.engine.binding.BindingFactory;
import org.apache.jena.sparql.expr.E_Function;
import org.apache.jena.sparql.expr.E_IRI;
import org.apache.jena.sparql.expr.Expr;
import org.apache.jena.sparql.expr.ExprEvalException;
import org.apache.jena.sparql.expr.ExprException;
import org.apache.jena.sparql.expr.ExprFunction;
import org.apache.jena.sparql.expr.ExprFunction1;
import org.apache.jena.sparql.expr.ExprFunction2;
import org.apache.jena.sparql.expr.ExprFunctionN;
import org.apache.jena.sparql.expr.ExprList;
import org.apache.jena.sparql.expr.NodeValue;
import org.apache.jena.sparql.expr.nodevalue.NodeValueOps;
import org.apache.jena.sparql.function.FunctionEnv;
import org.apache.jena.sparql.function.FunctionEnvBase;
import org.apache.jena.sparql.function.FunctionRegistry;
import org.apache.jena.sparql.util.Context;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.regex.BadRegex;
import org.ontobus.ontology.regex.Regexes;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.work.Budget;
import org.ontobus.ontology.work.CutOff;
import org.ontobus.ontology.work.Texts;

/** A call of a function that is named by an IRI, or whose work can outgrow its arguments. It is also their allow-list. */
final class PaidCall extends ExprFunctionN {
    static final String FN = "http://www.w3.org/2005/xpath-functions#";
    static final String MATH = "http://www.w3.org/2005/xpath-functions/math#";

    /** These call other functions, or depend on the machine's locale or time zone. */
    private static final Pattern BARRED =
            Pattern.compile("apply|error|format-number|collation-key|implicit-timezone|adjust-.*");

    private interface Body {
        NodeValue of(List<NodeValue> arguments, Run run);
    }

    private interface Toll {
        void pay(List<NodeValue> arguments, Budget budget);
    }

    private final Body body;

    private PaidCall(ExprList arguments, Body body) {
        super("call", arguments);
        this.body = body;
    }

    /** Null for one of SPARQL's own functions that needs nothing. Refuses a function that is not allowed. */
    static @Nullable PaidCall of(ExprFunction written, List<Expr> arguments, Regexes trial) {
        String iri = written instanceof E_Function named ? named.getFunctionIRI() : null;
        // Building a named function checks how many arguments it is given.
        Function<List<NodeValue>, NodeValue> jena =
                iri != null ? named(iri, written.getArgs()) : values -> builtIn(written, values);
        String name = iri == null
                ? written.getFunctionSymbol().getSymbol().toLowerCase(Locale.ROOT)
                : iri.startsWith(Names.XSD_TYPES) ? "cast" : iri.substring(iri.indexOf('#') + 1);
        Body body = switch (name) {
            case "regex", "matches" -> tried(written, trial, PaidCall::matches);
            case "replace" -> tried(written, trial, PaidCall::replace);
            case "strdt" -> (values, run) -> typed(values, run.budget(), jena);
            default -> {
                Toll toll = toll(name, iri != null);
                yield toll == null
                        ? null
                        : (values, run) -> {
                            toll.pay(values, run.budget());
                            return jena.apply(values);
                        };
            }
        };
        return body == null ? null : new PaidCall(new ExprList(new ArrayList<>(arguments)), body);
    }

    @Override
    public NodeValue eval(List<NodeValue> arguments, FunctionEnv environment) {
        try {
            return body.of(arguments, Run.of(environment));
        } catch (BadRegex e) {
            throw new ExprEvalException(e.getMessage());
        }
    }

    @Override
    public NodeValue eval(List<NodeValue> arguments) {
        throw new IllegalStateException("an expression is evaluated only within a run");
    }

    @Override
    public Expr copy(ExprList arguments) {
        return new PaidCall(arguments, body);
    }

    private static @Nullable Toll toll(String name, boolean named) {
        return switch (name) {
            case "contains", "strbefore", "strafter", "substring-before", "substring-after" ->
                (values, budget) ->
                        Texts.indexOf(values.get(0).asString(), values.get(1).asString(), budget);
            case "ucase", "lcase", "upper-case", "lower-case" ->
                (values, budget) -> Texts.payForCase(values.get(0).asString(), budget);
            case "concat", "md5", "sha1", "sha256", "sha384", "sha512" -> perCharacter(1);
            case "encode_for_uri", "encode-for-uri", "iri", "uri", "langmatches", "strlang" -> perCharacter(8);
            case "cast" ->
                (values, budget) -> {
                    budget.spend(200 + 2L * values.get(0).asString().length());
                    Texts.payForDigits(values.get(0).asString(), budget);
                };
            case "pow", "exp10", "round", "round-half-to-even" ->
                named ? (values, budget) -> power(name, values, budget) : null;
            default -> named ? perCharacter(1) : null;
        };
    }

    private static Toll perCharacter(long steps) {
        return (values, budget) -> values.forEach(
                value -> budget.spend(Budget.OBJECT + steps * value.asString().length()));
    }

    /** Jena raises and rounds exactly, to any number of digits. */
    private static void power(String name, List<NodeValue> values, Budget budget) {
        NodeValue exponent = values.get(values.size() - 1);
        if (exponent.isDecimal() && (values.size() > 1 || name.equals("exp10"))) {
            budget.spendProduct(Texts.ofDigits(exponent.getDouble()
                    * (name.equals("pow") ? values.get(0).asString().length() : 1)));
        }
    }

    private static NodeValue builtIn(ExprFunction function, List<NodeValue> values) {
        if (function instanceof E_IRI iri) {
            return iri.eval(values.get(0), new FunctionEnvBase(new Context()));
        }
        return function instanceof ExprFunction1 one
                ? one.eval(values.get(0))
                : function instanceof ExprFunction2 two
                        ? two.eval(values.get(0), values.get(1))
                        : ((ExprFunctionN) function).eval(values);
    }

    /** Jena's registry would load any class that an IRI names, so it is asked only for what it already has. */
    private static Function<List<NodeValue>, NodeValue> named(String iri, List<Expr> arguments) {
        boolean allowed = iri.startsWith(Names.XSD_TYPES)
                || iri.startsWith(MATH)
                || (iri.startsWith(FN)
                        && !BARRED.matcher(iri.substring(FN.length())).matches());
        if (!allowed || !FunctionRegistry.get().isRegistered(iri)) {
            throw new RefusedException(Problem.of(Code.BAD_FILTER, "there is no such function")
                    .withFound(iri)
                    .withAllowed("SPARQL's own, XSD's casts, and most of fn: and math:"));
        }
        org.apache.jena.sparql.function.Function function =
                FunctionRegistry.get().get(iri).create(iri);
        try {
            function.build(iri, new ExprList(arguments), new Context());
        } catch (QueryException e) {
            throw new RefusedException(Code.BAD_FILTER, "the query is wrong: " + e.getMessage());
        }
        return values -> function.exec(
                BindingFactory.empty(),
                new ExprList(new ArrayList<Expr>(values)),
                iri,
                new FunctionEnvBase(new Context()));
    }

    /** Where all but the text is written out, this tries it, so that a mistake is refused at once. */
    private static Body tried(
            ExprFunction written, Regexes trial, BiFunction<List<NodeValue>, Regexes, NodeValue> use) {
        List<Expr> rest = written.getArgs().subList(1, written.numArgs());
        if (rest.stream().allMatch(Expr::isConstant)) {
            try {
                NodeValue unused = use.apply(
                        Stream.concat(
                                        Stream.of(NodeValue.makeString("")),
                                        rest.stream().map(Expr::getConstant))
                                .toList(),
                        trial);
            } catch (BadRegex | ExprException e) {
                throw new RefusedException(Code.BAD_FILTER, "the query is wrong: " + e.getMessage());
            } catch (CutOff e) {
                throw new RefusedException(
                        Code.TOO_LARGE, "the regular expression is too large: it was " + e.getMessage());
            }
        }
        return (values, run) -> use.apply(values, run.regexes());
    }

    private static NodeValue matches(List<NodeValue> values, Regexes regexes) {
        return NodeValue.booleanReturn(regexes.matches(text(values, 0), text(values, 1), text(values, 2)));
    }

    private static NodeValue replace(List<NodeValue> values, Regexes regexes) {
        String result = regexes.replace(text(values, 0), text(values, 1), text(values, 2), text(values, 3));
        return values.get(0).isLangString()
                ? NodeValue.makeLangString(result, values.get(0).getLang())
                : NodeValue.makeString(result);
    }

    /** Jena would remember each datatype that it has not met before. */
    private static NodeValue typed(List<NodeValue> values, Budget budget, Function<List<NodeValue>, NodeValue> jena) {
        perCharacter(8).pay(values, budget);
        Texts.payForDigits(values.get(0).asString(), budget);
        Node datatype = values.get(1).asNode();
        return values.get(0).isString()
                        && datatype.isURI()
                        && TypeMapper.getInstance().getTypeByName(datatype.getURI()) == null
                ? NodeValue.makeNode(
                        NodeFactory.createLiteralDT(values.get(0).getString(), new BaseDatatype(datatype.getURI())))
                : jena.apply(values);
    }

    private static String text(List<NodeValue> values, int position) {
        return position < values.size()
                ? NodeValueOps.checkAndGetStringLiteral("a regular expression", values.get(position))
                        .getLiteralLexicalForm()
                : "";
    }
}
