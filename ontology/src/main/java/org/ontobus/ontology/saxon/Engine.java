package org.ontobus.ontology.saxon;

import java.util.Set;
import net.sf.saxon.Configuration;
import net.sf.saxon.lib.Feature;
import net.sf.saxon.s9api.Processor;
import net.sf.saxon.type.TypeHierarchy;
import org.jspecify.annotations.Nullable;

/** How Saxon is configured, and the functions that filters may call. All filters run on one configuration. */
final class Engine {
    static final Processor PROCESSOR = newProcessor();

    /** Those that look at nothing but their arguments and the event. No other can read a file, a URL or the environment. */
    static final Set<String> FUNCTIONS = Set.of("""
            abs adjust-date-to-timezone adjust-dateTime-to-timezone adjust-time-to-timezone avg boolean ceiling
            codepoint-equal codepoints-to-string compare concat contains contains-token count current-date current-dateTime
            current-time data dateTime day-from-date day-from-dateTime days-from-duration deep-equal distinct-values empty
            encode-for-uri ends-with escape-html-uri exactly-one exists false floor format-date format-dateTime format-integer
            format-number format-time has-children head hours-from-dateTime hours-from-duration hours-from-time
            implicit-timezone index-of innermost insert-before iri-to-uri last local-name lower-case matches max min
            minutes-from-dateTime minutes-from-duration minutes-from-time month-from-date month-from-dateTime
            months-from-duration name normalize-space normalize-unicode not number one-or-more outermost parse-ietf-date position
            remove replace reverse root round round-half-to-even seconds-from-dateTime seconds-from-duration
            seconds-from-time sort starts-with string string-join string-length string-to-codepoints subsequence substring
            substring-after substring-before sum tail timezone-from-date timezone-from-dateTime timezone-from-time tokenize
            translate true unordered upper-case year-from-date year-from-dateTime years-from-duration zero-or-one
            math:acos math:asin math:atan math:atan2 math:cos math:exp math:exp10 math:log math:log10 math:pi math:pow
            math:sin math:sqrt math:tan""".split("\\s+"));

    static final String MATH = "http://www.w3.org/2005/xpath-functions/math";

    /** Fewer characters than it takes to write the million names that a configuration can hold. */
    private static final int CHARS_PER_PARSER = 1 << 20;

    private static @Nullable Configuration parser;
    private static long parsed;

    /**
     * Saxon remembers how each pair of types is related, and makes types anew for each expression that it compiles. So
     * that memory is replaced in time.
     */
    private static final class Forgetful extends Configuration {
        private static final int USES = 200_000;

        /** Threads may miss each other's counts, which only puts the next replacement off. */
        private int uses;

        @Override
        public TypeHierarchy getTypeHierarchy() {
            if (++uses > USES) {
                uses = 0;
                typeHierarchy = new TypeHierarchy(this);
            }
            return super.getTypeHierarchy();
        }
    }

    private Engine() {}

    /** Saxon never forgets a name that it has parsed, so filters are parsed on a configuration that is replaced in time. */
    static synchronized Configuration forParsing(int chars) {
        parsed += chars;
        if (parser == null || parsed > CHARS_PER_PARSER) {
            parser = newProcessor().getUnderlyingConfiguration();
            parsed = chars;
        }
        return parser;
    }

    static Processor newProcessor() {
        Processor processor = new Processor(new Forgetful());
        processor.getUnderlyingConfiguration().setProcessor(processor);
        processor.setConfigurationProperty(Feature.ALLOWED_PROTOCOLS, "");
        processor.setConfigurationProperty(Feature.ALLOW_EXTERNAL_FUNCTIONS, false);
        processor.setConfigurationProperty(Feature.DEFAULT_LANGUAGE, "en");
        processor.setConfigurationProperty(Feature.DEFAULT_COUNTRY, "US");
        // Work that is lifted out of a loop would leave the loop running on items that nothing pays for.
        processor.setConfigurationProperty(Feature.OPTIMIZATION_LEVEL, "-l");
        // Errors come back as exceptions; this keeps them off standard error as well.
        processor.getUnderlyingConfiguration().setErrorReporterFactory(configuration -> error -> {});
        PlaceFunction.addAll(processor.getUnderlyingConfiguration());
        return processor;
    }
}
