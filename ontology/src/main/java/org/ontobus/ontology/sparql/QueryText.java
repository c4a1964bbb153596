package org.ontobus.ontology.sparql;

import java.io.IOException;
import java.io.StringReader;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.function.UnaryOperator;
import org.apache.jena.query.Query;
import org.apache.jena.query.QueryException;
import org.apache.jena.query.QueryFactory;
import org.apache.jena.query.QueryParseException;
import org.apache.jena.sparql.lang.sparql_11.JavaCharStream;
import org.apache.jena.sparql.lang.sparql_11.SPARQLParser11Constants;
import org.apache.jena.sparql.lang.sparql_11.SPARQLParser11TokenManager;
import org.apache.jena.sparql.lang.sparql_11.Token;
import org.apache.jena.sparql.lang.sparql_11.TokenMgrError;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Names;

/** A query as its tokens, in which what is forbidden is found before any parser has worked on it. */
public final class QueryText {
    /** Jena copies a pattern twice for each EXISTS around it, and a solution is searched variable by variable. */
    private static final int DEEPEST_EXISTS = 4;

    private static final int MOST_VARIABLES = 256;

    private final String text;
    private final List<Token> tokens = new ArrayList<>();

    /** Throws a {@link RefusedException} for a query that reaches beyond its event, or nests too deeply. */
    public QueryText(String text, Limits limits) {
        this.text = text;
        JavaCharStream characters = new Characters(text);
        SPARQLParser11TokenManager lexer = new SPARQLParser11TokenManager(characters);
        try {
            for (Token token = lexer.getNextToken();
                    token.kind != SPARQLParser11Constants.EOF;
                    token = lexer.getNextToken()) {
                tokens.add(token);
            }
        } catch (TokenMgrError e) {
            throw new RefusedException(wrong(e).at(characters.getEndLine()));
        } catch (Error e) {
            // Jena's reader throws a plain Error for a wrong Unicode escape.
            if (!e.getClass().equals(Error.class)) {
                throw e;
            }
            throw new RefusedException(wrong(e));
        }
        check(limits);
    }

    /** For a query that may use Jena's extensions: throws a {@link RefusedException} only if its words run together. */
    public static void checkWords(String text) {
        SPARQLParser11TokenManager lexer = new SPARQLParser11TokenManager(new Characters(text));
        try {
            while (lexer.getNextToken().kind != SPARQLParser11Constants.EOF) {}
        } catch (Error e) {
            // What is no token of SPARQL 1.1 is for Jena's own parser to judge.
            if (e instanceof VirtualMachineError) {
                throw e;
            }
        }
    }

    /** {@code prefixes} hold unless the query declares them itself. */
    public Query parse(Map<String, String> prefixes) {
        Query query = new Query();
        prefixes.forEach(query::setPrefix);
        try {
            return QueryFactory.parse(query, text, Names.CORE, org.apache.jena.query.Syntax.syntaxSPARQL_11);
        } catch (QueryException e) {
            throw new RefusedException(
                    wrong(e).at(e instanceof QueryParseException syntax ? Math.max(syntax.getLine(), 0) : 0));
        }
    }

    /** Whether it draws on chance, so that it could answer otherwise on the same event. */
    public boolean isRandom() {
        return tokens.stream()
                .anyMatch(token -> token.kind == SPARQLParser11Constants.RAND
                        || token.kind == SPARQLParser11Constants.UUID
                        || token.kind == SPARQLParser11Constants.STRUUID);
    }

    /**
     * The query on one line, with no comments and no prefixes.
     *
     * @param undeclared gives the IRI for a prefixed name whose prefix the query does not declare
     * @param rename gives the IRI to write for each
     */
    public String expanded(UnaryOperator<String> undeclared, UnaryOperator<String> rename) {
        Map<String, String> declared = new HashMap<>();
        StringJoiner words = new StringJoiner(" ");
        int at = 0;
        while (at < tokens.size()) {
            Token token = tokens.get(at++);
            if (token.kind == SPARQLParser11Constants.PREFIX
                    && is(at, SPARQLParser11Constants.PNAME_NS)
                    && is(at + 1, SPARQLParser11Constants.IRIref)) {
                declared.put(tokens.get(at).image, iri(tokens.get(at + 1)));
                at += 2;
            } else if (token.kind == SPARQLParser11Constants.PNAME_LN
                    || token.kind == SPARQLParser11Constants.PNAME_NS) {
                String name = token.image.replace("\\", "");
                int local = name.indexOf(':') + 1;
                String stem = declared.get(name.substring(0, local));
                words.add(
                        "<" + rename.apply(stem == null ? undeclared.apply(name) : stem + name.substring(local)) + ">");
            } else if (token.kind != SPARQLParser11Constants.BOM) {
                words.add(
                        token.kind == SPARQLParser11Constants.IRIref
                                ? "<" + rename.apply(iri(token)) + ">"
                                : token.image);
            }
            if (words.length() > 32L * text.length() + 1024) {
                throw new RefusedException(Code.TOO_LARGE, "the query is too large with its prefixes written out");
            }
        }
        return words.toString();
    }

    /** After each keyword the lexer reads to the end of the word, so a word of many keywords would take the square of its length. */
    private static final class Characters extends JavaCharStream {
        private long left;

        Characters(String text) {
            super(new StringReader(text));
            left = 16L * text.length() + 10_000;
        }

        @Override
        public char readChar() throws IOException {
            if (--left < 0) {
                throw new RefusedException(Problem.of(Code.BAD_FILTER, "the query is wrong: its words run together")
                        .at(getEndLine()));
            }
            return super.readChar();
        }
    }

    private void check(Limits limits) {
        Deque<Integer> exists = new ArrayDeque<>();
        Set<String> variables = new HashSet<>();
        int depth = 0;
        for (Token token : tokens) {
            switch (token.kind) {
                case SPARQLParser11Constants.SERVICE, SPARQLParser11Constants.FROM ->
                    throw new RefusedException(
                            Code.NOT_FETCHED,
                            "the query cannot use " + token.image.toUpperCase(Locale.ROOT)
                                    + ", since nothing is fetched");
                case SPARQLParser11Constants.GRAPH ->
                    throw new RefusedException(
                            Code.BAD_FILTER, "the query cannot use GRAPH, since there is only one graph");
                case SPARQLParser11Constants.LBRACE, SPARQLParser11Constants.LPAREN, SPARQLParser11Constants.LBRACKET ->
                    depth++;
                case SPARQLParser11Constants.RBRACE,
                        SPARQLParser11Constants.RPAREN,
                        SPARQLParser11Constants.RBRACKET -> {
                    depth--;
                    exists.removeFirstOccurrence(depth);
                }
                case SPARQLParser11Constants.EXISTS -> exists.push(depth);
                case SPARQLParser11Constants.VAR1, SPARQLParser11Constants.VAR2 ->
                    variables.add(token.image.substring(1));
                default -> {}
            }
            if (depth > limits.filterDepth()) {
                throw limits.filterTooDeep();
            } else if (exists.size() > DEEPEST_EXISTS) {
                throw new RefusedException(
                        Code.TOO_DEEP, "the query nests EXISTS deeper than " + DEEPEST_EXISTS + " levels");
            } else if (variables.size() > MOST_VARIABLES) {
                throw new RefusedException(Code.TOO_LARGE, "the query has more than " + MOST_VARIABLES + " variables");
            }
        }
    }

    private boolean is(int at, int kind) {
        return at < tokens.size() && tokens.get(at).kind == kind;
    }

    private static String iri(Token token) {
        return token.image.substring(1, token.image.length() - 1);
    }

    private static Problem wrong(Throwable e) {
        return Problem.of(
                Code.BAD_FILTER,
                "the query is wrong: "
                        + String.valueOf(e.getMessage()).lines().findFirst().orElse(""));
    }
}
