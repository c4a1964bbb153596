package org.ontobus.subscription.explaining;

import java.util.ArrayList;
import java.util.List;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.xpath.Located;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Step;
import org.ontobus.subscription.places.PlaceTest;

/**
 * What a compiled condition knows beyond its answer.
 *
 * @param witnesses the fields at which its innermost test holds
 * @param places what its tests on places met, in words
 */
record Findings(List<Field> witnesses, List<String> places) {
    static Findings of(Condition condition, Located at, Scene scene) {
        Findings findings = new Findings(new ArrayList<>(), new ArrayList<>());
        Findings unused = scene.look(() -> {
            findings.gather(condition, at.field(), scene);
            return findings;
        });
        return findings;
    }

    private void gather(Condition condition, Field at, Scene scene) {
        if (condition instanceof Condition.Some some) {
            Step.follow(List.of(some.step()), at, scene.candidate).forEach(field -> gather(some.where(), field, scene));
        } else if (condition instanceof PlaceTest test) {
            if (places.size() < Scene.MAX_SHOWN) {
                String prefix = at.equals(scene.root.field()) ? "" : "in " + Scene.place(scene.locate(at)) + ", ";
                test.describe(at, scene.candidate).forEach(line -> places.add(prefix + line));
            }
        } else if (condition instanceof Condition.Composite composite && testsPlaces(condition)) {
            parts(composite).forEach(part -> gather(part, at, scene));
        } else if (witnesses.size() < Scene.MAX_SHOWN && condition.holds(at, scene.candidate)) {
            witnesses.add(at);
        }
    }

    private static boolean testsPlaces(Condition condition) {
        return condition instanceof PlaceTest
                || (condition instanceof Condition.Composite composite
                        && parts(composite).stream().anyMatch(Findings::testsPlaces));
    }

    private static List<Condition> parts(Condition.Composite composite) {
        if (composite instanceof Condition.Screened screened) {
            return List.of(screened.exact());
        }
        List<Condition> parts = new ArrayList<>();
        Condition unused = composite.map(part -> {
            parts.add(part);
            return part;
        });
        return parts;
    }
}
