package org.ontobus.ontology.saxon;

import java.util.function.BooleanSupplier;
import net.sf.saxon.Controller;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.geometry.Survey;
import org.ontobus.ontology.locating.Locator;
import org.ontobus.ontology.locating.Verdict;
import org.ontobus.ontology.locating.Whereabouts;
import org.ontobus.ontology.places.Boundaries;
import org.ontobus.ontology.xpath.XPathFailure;

/**
 * What the functions on places know while Saxon evaluates them on one event. Used by one thread.
 *
 * <p>XPath stops at its first error, so one area that nobody knows would hide the next, which does cover the house.
 * A filter is therefore evaluated with such areas taken to be nowhere, and if it met one, again with them everywhere.
 */
public final class Placing {
    private static final String KEY = "placing";

    final Locator locator;
    final Survey survey;
    private @Nullable Boolean assumed;
    private @Nullable String doubt;

    private Placing(Locator locator, Survey survey) {
        this.locator = locator;
        this.survey = survey;
    }

    /** Has the functions read this tree's places with this locator. An unknown place is then an error, outside {@link #decide}. */
    public static Placing on(EventTree tree, Locator locator) {
        Placing placing = new Placing(locator, new Survey(tree.budget::spend));
        tree.controller.setUserData(Placing.class, KEY, placing);
        return placing;
    }

    static Placing of(@Nullable Controller controller) {
        return controller != null && controller.getUserData(Placing.class, KEY) instanceof Placing placing
                ? placing
                : new Placing(new Locator(Boundaries.NONE), Survey.UNMETERED);
    }

    /** The filter's answer, or a doubt if that depends on where the unknown places are. */
    public Verdict decide(BooleanSupplier filter) {
        doubt = null;
        assumed = false;
        boolean holds = filter.getAsBoolean();
        assumed = true;
        return doubt == null || filter.getAsBoolean() == holds ? new Verdict(holds, null) : new Verdict(false, doubt);
    }

    boolean answer(Verdict verdict) {
        String reason = verdict.doubt();
        if (reason == null) {
            return verdict.holds();
        }
        if (assumed == null) {
            throw new XPathFailure(Whereabouts.unusable(reason));
        }
        doubt = doubt == null ? reason : doubt;
        return assumed;
    }
}
