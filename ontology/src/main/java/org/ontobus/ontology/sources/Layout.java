package org.ontobus.ontology.sources;

import static java.util.stream.Collectors.joining;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.syntax.Escapes;

/** Lays out Turtle for people: what fits on a line stays on one, and the rest is indented. */
final class Layout {
    private static final int WIDTH = 120;
    private static final int INDENT = 4;

    private Layout() {}

    sealed interface Term {}

    /** A name or a literal, as it is written, perhaps with a comment to follow it in a list. */
    record Atom(String text, String comment) implements Term {}

    record Items(List<Term> items) implements Term {}

    /** The statements about one subject, and as an object the blank node that has them. */
    static final class Block implements Term {
        private final List<Map.Entry<String, Term>> pairs = new ArrayList<>();

        Block add(String predicate, Term object) {
            pairs.add(Map.entry(predicate, object));
            return this;
        }

        Block add(String predicate, String object) {
            return add(predicate, new Atom(object, ""));
        }

        /** Adds the text as a string, unless it is empty. */
        Block addText(String predicate, String text) {
            return text.isEmpty() ? this : add(predicate, prose(text));
        }

        Block addFlag(String predicate, boolean set) {
            return set ? add(predicate, "true") : this;
        }

        Block addAll(Block other) {
            pairs.addAll(other.pairs);
            return this;
        }

        int size() {
            return pairs.size();
        }
    }

    static String quoted(String text) {
        return Escapes.quoted(text, new StringBuilder()).toString();
    }

    static void subject(String name, Block block, StringBuilder out) {
        out.append(name);
        for (int i = 0; i < block.pairs.size(); i++) {
            (i == 0 ? out.append(' ') : newLine(out.append(" ;"), INDENT))
                    .append(block.pairs.get(i).getKey())
                    .append(' ');
            write(block.pairs.get(i).getValue(), INDENT, out);
        }
        out.append(" .\n\n");
    }

    /** Paragraphs stay paragraphs. */
    private static String prose(String text) {
        if (text.indexOf('\n') < 0) {
            return quoted(text);
        }
        return Arrays.stream(text.split("\n", -1))
                .map(Layout::quoted)
                .map(line -> line.substring(1, line.length() - 1))
                .collect(joining("\n", "\"\"\"", "\"\"\""));
    }

    private static void write(Term term, int indent, StringBuilder out) {
        String flat = term instanceof Atom atom ? atom.text : flat(term);
        if (flat != null && (term instanceof Atom || fits(flat, out))) {
            out.append(flat);
        } else if (term instanceof Block block) {
            out.append('[');
            boolean room = false;
            for (Map.Entry<String, Term> pair : block.pairs) {
                String object = flat(pair.getValue());
                boolean plain = object != null && pair.getValue() instanceof Atom;
                (room && plain && fits(pair.getKey() + "  " + object, out)
                                ? out.append(' ')
                                : newLine(out, indent + INDENT))
                        .append(pair.getKey())
                        .append(' ');
                write(pair.getValue(), indent + INDENT, out);
                out.append(" ;");
                room = plain;
            }
            out.setLength(Math.max(out.lastIndexOf(" ;"), 0));
            newLine(out, indent).append(']');
        } else if (term instanceof Items list) {
            out.append('(');
            boolean room = false;
            for (Term item : list.items) {
                boolean bare = item instanceof Atom atom && atom.comment.isEmpty();
                write(
                        item,
                        indent + INDENT,
                        room && bare && fits(((Atom) item).text, out)
                                ? out.append(' ')
                                : newLine(out, indent + INDENT));
                if (item instanceof Atom atom && !bare) {
                    out.append("  # ").append(Problem.printable(atom.comment.replace("\n\n", " ")));
                }
                room = bare;
            }
            newLine(out, indent).append(')');
        }
    }

    /** The term on one line; null if it needs more. */
    private static @Nullable String flat(Term term) {
        if (term instanceof Atom atom) {
            return atom.comment.isEmpty() && atom.text.indexOf('\n') < 0 ? atom.text : null;
        }
        List<Map.Entry<String, Term>> members = term instanceof Block block
                ? block.pairs
                : ((Items) term).items.stream().map(item -> Map.entry("", item)).toList();
        StringJoiner line = (term instanceof Block
                ? new StringJoiner(" ; ", "[ ", " ]").setEmptyValue("[]")
                : new StringJoiner(" ", "( ", " )").setEmptyValue("()"));
        for (Map.Entry<String, Term> member : members) {
            String object = flat(member.getValue());
            if (object == null || line.length() > WIDTH) {
                return null;
            }
            line.add(member.getKey().isEmpty() ? object : member.getKey() + " " + object);
        }
        return line.toString();
    }

    private static boolean fits(String text, StringBuilder out) {
        return out.length() - out.lastIndexOf("\n") + text.length() + " ;".length() <= WIDTH;
    }

    private static StringBuilder newLine(StringBuilder out, int indent) {
        return out.append('\n').append(" ".repeat(indent));
    }
}
