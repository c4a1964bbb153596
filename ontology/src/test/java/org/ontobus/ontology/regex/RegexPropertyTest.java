package org.ontobus.ontology.regex;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Random;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.s9api.QName;
import net.sf.saxon.s9api.SaxonApiException;
import net.sf.saxon.s9api.XPathCompiler;
import net.sf.saxon.s9api.XPathSelector;
import net.sf.saxon.s9api.XdmAtomicValue;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.work.Budget;

/** Holds our regular expressions against Saxon's, and against Java's where the two syntaxes mean the same. */
class RegexPropertyTest {
    private static final String WRONG = "wrong";
    private static final List<String> ATOMS = List.of(
            "a",
            "a",
            "b",
            "b",
            "A",
            "é",
            "😀",
            "1",
            "-",
            " a",
            ".",
            "\\.",
            "\\n",
            "\\d",
            "\\D",
            "\\w",
            "\\W",
            "\\s",
            "\\S",
            "\\i",
            "\\C",
            "[ab]",
            "[^a]",
            "[a-c]",
            "[A-Z1]",
            "[a-z-[b]]",
            "[^1-[\\s]]",
            "[\\s\\-]",
            "[-a]",
            "[1-]",
            "[ é]",
            "\\p{Lu}",
            "\\P{L}",
            "\\p{IsBasicLatin}",
            "\\$");
    private static final List<String> LETTERS =
            List.of("a", "a", "a", "b", "b", "A", "B", "é", "É", "😀", "1", "-", " ", ".", "\n", "\r", "_");

    private final Random random = new Random(4);

    @Test
    void meansWhatXPathSays() throws SaxonApiException {
        XPathSelector matches = saxon("matches($t, $p, $f)");
        XPathSelector replace = saxon("replace($t, $p, '<$0\\$>', $f)");
        XPathSelector tokenize = saxon("string-join(tokenize($t, $p, $f), '/')");
        int matched = 0;
        for (int round = 0; round < 6000; round++) {
            String pattern = pick("", "", "^") + plainPattern() + pick("", "", "a$", "|" + plainPattern());
            String flags = pick("", "", "i", "s", "m", "x", "smi");
            String text = text(LETTERS, round % 10 == 0 ? 100 : 8);
            String about = "/" + pattern + "/" + flags + " on \"" + text + "\"";
            String answer = ours(regexes -> regexes.matches(text, pattern, flags));
            assertThat(answer).as(about).isEqualTo(ask(matches, text, pattern, flags));
            assertThat(ours(regexes -> regexes.replace(text, pattern, "<$0\\$>", flags)))
                    .as(about)
                    .isEqualTo(ask(replace, text, pattern, flags));
            assertThat(ours(regexes -> String.join("/", regexes.tokenize(text, pattern, flags))))
                    .as(about)
                    .isEqualTo(ask(tokenize, text, pattern, flags));
            matched += answer.equals("true") ? 1 : 0;
        }
        assertThat(matched).isBetween(1500, 4500);
    }

    @Test
    void nestedRepeatsAndGroupsAgreeWithJava() {
        int replaced = 0;
        for (int round = 0; round < 20_000; round++) {
            String pattern = "(" + nested(2) + ")" + nested(2) + pick("", "", "", "\\1");
            String text = text(List.of("a", "a", "b", "c"), 10);
            Pattern java = Pattern.compile(pattern);
            assertThat(ours(regexes -> regexes.matches(text, "^(?:" + pattern + ")$", "")))
                    .as("/%s/ on %s", pattern, text)
                    .isEqualTo("" + java.matcher(text).matches());
            String ours = ours(regexes -> regexes.replace(text, pattern, "<$0:$1>", ""));
            assertThat(ours)
                    .as("/%s/ on %s", pattern, text)
                    .isEqualTo(
                            java.matcher("").find() ? WRONG : java.matcher(text).replaceAll("<$0:$1>"));
            replaced += ours.contains("<") ? 1 : 0;
        }
        assertThat(replaced).isGreaterThan(3000);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "(",
                ")",
                "a**",
                "*",
                "a{",
                "a{2,1}",
                "a{,2}",
                "[",
                "[]",
                "[^]",
                "[b-a]",
                "[a[b]",
                "]",
                "}",
                "\\",
                "\\b",
                "\\1",
                "(a\\1)",
                "\\0",
                "(?i)a",
                "(?=a)",
                "\\p{Xx}",
                "\\p{IsNowhere}",
                "\\p{L",
                "[a-\\d]",
                "(a)\\1",
                "(a)\\11",
                "(a)|b\\1",
                "(a*)*b",
                "(|a)+b",
                "a{0}b",
                "a.",
                "[\\^$]",
                "\\p{IsGreek}"
            })
    void takesTheSameSyntaxAsSaxon(String pattern) throws SaxonApiException {
        for (String flags : List.of("", "q", "z")) {
            for (String text : List.of("aa1", "b", "a.(", "λ$")) {
                assertThat(ours(regexes -> regexes.matches(text, pattern, flags)))
                        .as("%s with '%s'", text, flags)
                        .isEqualTo(ask(saxon("matches($t, $p, $f)"), text, pattern, flags));
            }
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"$1$2$3", "$12", "$9x", "\\\\\\$", "$", "$x", "\\", "\\n", ""})
    void readsReplacementsAsSaxonDoes(String replacement) throws SaxonApiException {
        for (String flags : List.of("", "q")) {
            assertThat(ours(regexes -> regexes.replace("xaby(a)(c)?", "(a)(c)?", replacement, flags)))
                    .isEqualTo(
                            ask(saxon("replace($t, $p, '" + replacement + "', $f)"), "xaby(a)(c)?", "(a)(c)?", flags));
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "^(.*a){20}$",
                "(a+)+$",
                "(a|aa)*c",
                "(a*)*(a*)*c",
                "(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)(|)c",
                "a*a*a*a*c"
            })
    void workGrowsNoFasterThanTheText(String pattern) {
        long[] spent = new long[2];
        for (int i = 0; i < spent.length; i++) {
            Budget budget = Budget.ofCompiling(Limits.WIDEST);
            assertThat(new Regexes(budget).matches("a".repeat(2000 << i) + "b", pattern, ""))
                    .isFalse();
            spent[i] = budget.spent();
        }
        assertThat(spent[1]).isLessThan(spent[0] * 21 / 10);
    }

    /** No repeat within a repeat, nor just before {@code $}, where Saxon's own matcher misses matches. */
    private String plainPattern() {
        return Stream.generate(() -> random.nextInt(6) == 0
                        ? "(" + pick(ATOMS) + "|" + pick(ATOMS) + pick(ATOMS) + ")"
                        : pick(ATOMS) + repeat())
                .limit(1 + random.nextInt(3))
                .collect(joining());
    }

    /** What is repeated takes something, since engines differ on which match to prefer after an empty round. */
    private String nested(int depth) {
        String letter = pick("a", "a", "b", ".", "[bc]");
        return switch (depth == 0 ? 0 : random.nextInt(4)) {
            case 0 -> letter + repeat();
            case 1 -> nested(depth - 1) + nested(depth - 1);
            case 2 -> "(?:" + nested(depth - 1) + "|" + nested(depth - 1) + ")";
            default -> "(?:" + nested(depth - 1) + letter + ")" + repeat();
        };
    }

    private String repeat() {
        return random.nextBoolean() ? "" : pick("*", "+", "?", "{2}", "{1,2}", "{2,}") + pick("", "", "?");
    }

    private String text(List<String> letters, int most) {
        return Stream.generate(() -> pick(letters))
                .limit(random.nextInt(most + 1))
                .collect(joining());
    }

    private String pick(String... choices) {
        return pick(List.of(choices));
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }

    private static String ours(Function<Regexes, Object> use) {
        try {
            return use.apply(new Regexes(Budget.ofCompiling(Limits.DEFAULT))).toString();
        } catch (BadRegex e) {
            return WRONG;
        }
    }

    private static XPathSelector saxon(String xpath) throws SaxonApiException {
        XPathCompiler compiler = new Processor(false).newXPathCompiler();
        Stream.of("t", "p", "f").map(QName::new).forEach(compiler::declareVariable);
        return compiler.compile(xpath).load();
    }

    private static String ask(XPathSelector selector, String text, String pattern, String flags) {
        try {
            selector.setVariable(new QName("t"), new XdmAtomicValue(text));
            selector.setVariable(new QName("p"), new XdmAtomicValue(pattern));
            selector.setVariable(new QName("f"), new XdmAtomicValue(flags));
            return selector.evaluateSingle().getStringValue();
        } catch (SaxonApiException e) {
            return WRONG;
        }
    }
}
