package org.ontobus.manet.editions;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.host.Host;
import org.ontobus.manet.host.Lapsing;
import org.ontobus.manet.link.Link;
import org.ontobus.manet.link.Urgency;
import org.ontobus.manet.routing.Post;
import org.ontobus.manet.routing.Service;
import org.ontobus.manet.wire.Packer;
import org.ontobus.manet.wire.Unpacker;

/** Obtains an edition from a node that uses it, and answers others who ask. Only the files that the asker lacks travel. */
public final class Definitions {
    private static final int ASK = 0;
    private static final int GIVE = 1;
    private static final int REFUSE = 2;
    private static final long FIRST_WAIT_MS = 2000;
    private static final long LONGEST_WAIT_MS = 30_000;
    private static final int MAX_SOUGHT = 8;
    private static final int MAX_OFFERED = 64;

    private final Host host;
    private final Link link;
    private final Post post;
    private final Editions editions;
    private final Lapsing<Integer, Search> sought;
    private final Lapsing<Integer, Boolean> hopeless;
    private final Lapsing<List<Integer>, Long> answering;

    private record Search(long againMs, long waitMs) {}

    public Definitions(Host host, Link link, Post post, Editions editions) {
        this.host = host;
        this.link = link;
        this.post = post;
        this.editions = editions;
        sought = new Lapsing<>(host.agenda(), 10 * Link.LIFE_MS, MAX_SOUGHT);
        hopeless = new Lapsing<>(host.agenda(), 10 * Link.LIFE_MS, 256);
        answering = new Lapsing<>(host.agenda(), Link.LIFE_MS, 256);
        post.on(Service.DEFINITIONS, this::received);
    }

    /** The edition if it is at hand. Else it asks that node for it, unless it has just done so; call again to ask again. */
    public @Nullable Edition obtain(int id, int from) {
        Edition edition = editions.get(id);
        Search search = sought.get(id);
        if (edition == null
                && !isHopeless(id)
                && (search == null || host.now() >= search.againMs)
                && post.reaches(from)) {
            long waitMs = search == null ? FIRST_WAIT_MS : Math.min(search.waitMs * 3 / 2, LONGEST_WAIT_MS);
            sought.put(id, new Search(host.now() + waitMs, waitMs));
            List<Long> had = known().keySet().stream().limit(MAX_OFFERED).toList();
            post.send(
                    from,
                    Service.DEFINITIONS,
                    new Packer().u8(ASK).i32(id).list(had, (file, out) -> out.i64(file)),
                    Urgency.CONTROL);
        }
        return edition;
    }

    /** Whether it was lately found to be too large, or not to compile here. */
    public boolean isHopeless(int id) {
        return hopeless.get(id) != null;
    }

    private void received(int from, Unpacker message) {
        int kind = message.u8();
        int id = message.i32();
        if (kind == ASK) {
            answer(from, id, Set.copyOf(message.list(MAX_OFFERED, Unpacker::i64)));
        } else if (sought.get(id) != null) {
            sought.remove(id);
            Edition edition = kind == GIVE ? editions.compile(id, message.rest(), known()) : null;
            if (edition == null) {
                hopeless.put(id, true);
            } else {
                host.counters().count("obtained.editions");
                editions.add(edition);
            }
        }
    }

    private void answer(int asker, int id, Set<Long> had) {
        Long busyUntilMs = answering.get(List.of(asker, id));
        Edition edition = editions.get(id);
        if (edition == null || (busyUntilMs != null && host.now() < busyUntilMs)) {
            return;
        }
        byte[] bundle = Bundle.pack(edition.ontology(), had);
        Packer answer = new Packer().u8(REFUSE).i32(id);
        if (bundle == null || bundle.length > Post.MAX_BYTES - answer.size()) {
            host.counters().drop("edition-too-large");
        } else {
            answer = new Packer().u8(GIVE).i32(id).raw(bundle);
        }
        post.send(asker, Service.DEFINITIONS, answer, Urgency.DATA);
        // On a slow radio the asker loses patience while the answer is still on its way.
        answering.put(List.of(asker, id), host.now() + 4 * link.backlogMs());
    }

    private Map<Long, String> known() {
        Map<Long, String> known = new LinkedHashMap<>();
        for (Edition edition : editions.all()) {
            Bundle.texts(edition.ontology()).forEach(text -> known.put(Bundle.fingerprint(text), text));
        }
        return known;
    }
}
