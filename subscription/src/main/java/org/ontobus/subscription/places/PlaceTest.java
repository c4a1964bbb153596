package org.ontobus.subscription.places;

import static org.ontobus.ontology.geometry.Survey.UNMETERED;

import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.geometry.Box;
import org.ontobus.ontology.geometry.Region;
import org.ontobus.ontology.geometry.Sphere;
import org.ontobus.ontology.geometry.Survey;
import org.ontobus.ontology.locating.Verdict;
import org.ontobus.ontology.locating.Whereabouts;
import org.ontobus.subscription.conditions.Candidate;
import org.ontobus.subscription.conditions.Condition;
import org.ontobus.subscription.conditions.Spans;

/** Some place at a site of the event lies in a certain way to a filter's constant. A value. */
public final class PlaceTest implements Condition.Implying {
    /** More than the error of any distance, so that rounding never makes a screen or an implication wrong. */
    private static final double MARGIN_KM = 0.01;

    private static final int MAX_DESCRIBED = 8;

    enum Relation {
        INTERSECTS,
        WITHIN,
        COVERS,
        NEARER_THAN
    }

    private final Site site;
    private final Relation relation;
    private final Region constant;
    private final double km;

    /** {@code km} is 0 but for {@link Relation#NEARER_THAN}. */
    PlaceTest(Site site, Relation relation, Region constant, double km) {
        this.site = site;
        this.relation = relation;
        this.constant = constant;
        this.km = km;
    }

    /** This test behind the box that it needs an event's place to reach into, which across the date line is two. */
    Condition screened() {
        Box box = constant.box().widened(km + MARGIN_KM);
        Condition latitude = new Spans(site.latitudes, box.south(), box.north());
        Condition longitude = new Spans(site.longitudes, box.west(), Math.min(180, box.east()));
        if (box.east() >= 180 && box.west() > -180) {
            longitude = Condition.any(List.of(longitude, new Spans(site.longitudes, -180, box.east() - 360)));
        }
        return new Screened(Condition.all(List.of(latitude, longitude)), this);
    }

    @Override
    public boolean holds(Field at, Candidate candidate) {
        Sightings.Sighting sighting = site.look(at, candidate);

        Verdict verdict = judge(sighting.places(), new Survey(candidate::spend));
        if (verdict.doubt() != null) {
            throw sighting.failure() != null ? sighting.failure() : Sightings.failure(verdict.doubt());
        }
        return verdict.holds();
    }

    /** What the test met at this field, in words: a line for each place. It throws no {@link FilterFailure}. */
    public List<String> describe(Field at, Candidate candidate) {
        List<Whereabouts> places = site.look(at, candidate).places();
        List<Whereabouts> telling = places.stream()
                .sorted(Comparator.comparing((Whereabouts place) ->
                                !judge(List.of(place), UNMETERED).holds())
                        .thenComparing(place -> place.doubt() == null))
                .limit(MAX_DESCRIBED)
                .toList();
        return Stream.concat(
                        telling.stream().map(this::describe),
                        Stream.of("and " + (places.size() - MAX_DESCRIBED) + " more")
                                .filter(unused -> places.size() > MAX_DESCRIBED))
                .toList();
    }

    private String describe(Whereabouts place) {
        Region region = place.region();
        if (region == null) {
            return Whereabouts.unusable(String.valueOf(place.doubt()));
        }
        double distance = UNMETERED.distanceKm(region, constant);
        List<Whereabouts> event = List.of(Whereabouts.of(region));
        List<Whereabouts> own = List.of(Whereabouts.of(constant));
        String how = distance > 0
                ? "is " + Sphere.text(distance, distance < 1 ? 4 : 1) + " km from"
                : Verdict.within(event, own, UNMETERED).holds()
                        ? "lies within"
                        : Verdict.within(own, event, UNMETERED).holds() ? "covers" : "overlaps";
        return region + " " + how + " " + constant + (place.doubt() == null ? "" : ", but " + place.doubt());
    }

    private Verdict judge(List<Whereabouts> places, Survey survey) {
        List<Whereabouts> own = List.of(Whereabouts.of(constant));
        return switch (relation) {
            case INTERSECTS -> Verdict.some(places, own, survey, survey::intersect);
            case WITHIN -> Verdict.within(places, own, survey);
            case COVERS -> Verdict.within(own, places, survey);
            case NEARER_THAN ->
                Verdict.some(places, own, survey, (place, other) -> survey.areNearerThan(km, place, other));
        };
    }

    @Override
    public boolean implies(Condition other) {
        if (other instanceof Screened screened) {
            return implies(screened.exact());
        }
        if (!(other instanceof PlaceTest that) || !site.equals(that.site)) {
            return false;
        }
        if (relation == Relation.COVERS) {
            return switch (that.relation) {
                case COVERS -> covers(constant, that.constant);
                case INTERSECTS -> UNMETERED.intersect(constant, that.constant);
                case NEARER_THAN -> UNMETERED.areNearerThan(that.km - MARGIN_KM, constant, that.constant);
                case WITHIN -> false;
            };
        }
        return switch (that.relation) {
            case WITHIN -> relation == Relation.WITHIN && covers(that.constant, constant);
            case INTERSECTS -> relation != Relation.NEARER_THAN && covers(that.constant, constant);
            case NEARER_THAN ->
                (that.km > 0 && km <= that.km && covers(that.constant, constant))
                        || (constant.isPoint()
                                && UNMETERED.areNearerThan(that.km - km - MARGIN_KM, that.constant, constant));
            case COVERS -> false;
        };
    }

    private static boolean covers(Region outer, Region inner) {
        return outer.equals(inner)
                || Verdict.within(List.of(Whereabouts.of(inner)), List.of(Whereabouts.of(outer)), UNMETERED)
                        .holds();
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof PlaceTest that
                && relation == that.relation
                && Double.compare(km, that.km) == 0
                && site.equals(that.site)
                && constant.equals(that.constant);
    }

    @Override
    public int hashCode() {
        return Objects.hash(site, relation.name(), constant, km);
    }

    @Override
    public String toString() {
        String verb = switch (relation) {
            case INTERSECTS -> "intersects";
            case WITHIN -> "lies within";
            case COVERS -> "covers";
            case NEARER_THAN -> "comes within " + Sphere.text(km, 3) + " km of";
        };
        return site + " " + verb + " " + constant;
    }
}
