package org.ontobus.correlation.deriving;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.correlation.rules.Finding;
import org.ontobus.ontology.constraints.Datatype;
import org.ontobus.ontology.constraints.ValueType;
import org.ontobus.ontology.events.Field;
import org.ontobus.ontology.events.Life;
import org.ontobus.ontology.events.Provenance;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Problem;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Json;
import org.ontobus.ontology.syntax.Names;
import org.ontobus.ontology.syntax.Times;
import org.ontobus.ontology.types.EventType;
import org.ontobus.ontology.types.Member;
import org.ontobus.ontology.types.Property;
import org.ontobus.ontology.types.TypeSystem;

/** Where one type keeps what every derived event has: its interval, its publisher and its causes. Immutable. */
final class Stamps {
    static final String CAUSES = Names.localName(Provenance.DERIVED_FROM);

    private final EventType type;
    private final TypeSystem types;
    private final Property link;
    private final Place start;
    private final Place end;
    private final Place publisher;

    /**
     * A finding, ready to be read.
     *
     * @param fields what the type's schemas have no place for
     * @param ownTime whether the rule gave the start or the end
     */
    record Stamped(Json content, List<Field> fields, boolean ownTime) {}

    /**
     * One core property in this type.
     *
     * @param member where to put it; null if the type has no such place
     * @param keys the names under which a rule may have given it already
     */
    private record Place(Property core, @Nullable Member member, Set<String> keys) {
        boolean isIn(List<Json> entries) {
            for (Json entry : entries) {
                if (keys.contains(entry.key())) {
                    return true;
                }
            }
            return false;
        }
    }

    Stamps(EventType type, TypeSystem types) {
        this.type = type;
        this.types = types;
        this.link = types.property(Provenance.DERIVED_FROM);
        this.start = place(types.property(Names.CORE + "timestamp"), true);
        this.end = place(types.property(Names.CORE + "until"), false);
        this.publisher = place(types.property(Names.CORE + "publisher"), true);
    }

    EventType type() {
        return type;
    }

    Stamped stamp(@Nullable String source, Finding finding, Life life, Rows rows) {
        List<Json> entries = rows.entries(finding.values(), type.shape());
        entries.removeIf(entry -> entry.key().equals(CAUSES) || entry.key().startsWith("@"));
        List<Field> fields = new ArrayList<>(finding.causes().size() + 1);
        boolean ownStart = start.isIn(entries);
        boolean ownEnd = end.isIn(entries);
        if (source != null && !publisher.isIn(entries)) {
            entries.add(Json.string(requireNonNull(publisher.member).key(), source, Field.STAMPED));
        }
        if (!ownStart) {
            entries.add(time(requireNonNull(start.member), finding.start()));
        }
        if (end.member != null && !ownStart && !ownEnd) {
            entries.add(time(end.member, Math.max(finding.start(), finding.end())));
        } else if (end.member == null && (ownEnd || !ownStart)) {
            fields.add(until(ownEnd ? finding.values().get("until") : Math.max(finding.start(), finding.end())));
            entries.removeIf(entry -> end.keys.contains(entry.key()));
        }
        if (life.expires() != null) {
            fields.add(stamped(
                    Property.LifePart.EXPIRES,
                    Datatype.DATE_TIME,
                    Rows.dateTime(life.expires().toEpochMilli())));
        }
        life.supersedes().forEach(id -> fields.add(stamped(Property.LifePart.SUPERSEDES, Datatype.LINK, id)));
        life.cancels().forEach(id -> fields.add(stamped(Property.LifePart.CANCELS, Datatype.LINK, id)));
        for (String cause : finding.causes().size() < 2 ? finding.causes() : new LinkedHashSet<>(finding.causes())) {
            fields.add(Field.value(link, Field.Role.ELEMENT, Datatype.LINK, Names.escape(cause), 0));
        }
        return new Stamped(Json.object("", entries, 0), fields, ownStart || ownEnd);
    }

    private Field stamped(Property.LifePart part, Datatype datatype, String value) {
        return Field.value(types.property(part.iri()), Field.Role.ELEMENT, datatype, value, Field.STAMPED);
    }

    private static Json time(Member member, long millis) {
        Json time = Rows.time(member.key(), millis, member);
        return new Json(time.kind(), time.key(), time.text(), List.of(), Field.STAMPED);
    }

    private Field until(@Nullable Object value) {
        String text = value instanceof Number millis
                ? Rows.dateTime(millis.longValue())
                : Times.asDateTime(String.valueOf(value));
        if (ValueType.DATE_TIME.check(text) == null) {
            throw new RefusedException(
                    Problem.of(Code.BAD_VALUE, "until is no dateTime").withFound(text));
        }
        return Field.value(end.core, Field.Role.ELEMENT, Datatype.DATE_TIME, text, Field.STAMPED);
    }

    /** A subproperty comes first, since it gives the core's too. With {@code byName}, a namesake will do as well. */
    private Place place(Property core, boolean byName) {
        List<Member> members = new ArrayList<>();
        Collection<Member> all = type.shape().members();
        all.stream()
                .filter(member -> member.property().facts().ancestors().contains(core))
                .forEach(members::add);
        all.stream()
                .filter(member -> member.property().equals(core)
                        || (byName && member.property().name().equals(core.name())))
                .forEach(members::add);
        Set<String> keys = new HashSet<>();
        members.forEach(member -> member.property().names().forEach(keys::add));
        if (type.shape().hasKey(core.name())
                && members.stream().noneMatch(each -> each.key().equals(core.name()))) {
            keys.remove(core.name());
        } else {
            keys.add(core.name());
        }
        return new Place(core, members.isEmpty() ? null : members.get(0), keys);
    }
}
