package org.ontobus.broker.grid;

import java.util.List;
import org.ontobus.broker.storage.Member;

/**
 * Picks a node for a name by the highest random weight. When a node joins, only what it wins moves; when one leaves, only
 * what it had. All nodes must agree on the hash, so it is a format.
 */
public final class Rendezvous {
    private final List<Member> members;
    private final long[] seeds;

    /** For many names, since it hashes each member's once. Safe for any thread. */
    public Rendezvous(List<Member> members) {
        this.members = members;
        seeds = members.stream().mapToLong(member -> mix(hash(member.name()))).toArray();
    }

    public static Member of(String name, List<Member> members) {
        return new Rendezvous(members).of(name);
    }

    public Member of(String name) {
        long hash = hash(name);
        int best = 0;
        long highest = Long.MIN_VALUE;
        for (int i = 0; i < seeds.length; i++) {
            long weight = mix(hash ^ seeds[i]);
            if (weight > highest) {
                highest = weight;
                best = i;
            }
        }
        return members.get(best);
    }

    /** FNV-1a, over UTF-16 units. */
    private static long hash(String text) {
        long hash = 0xcbf29ce484222325L;
        for (int i = 0; i < text.length(); i++) {
            hash = (hash ^ text.charAt(i)) * 0x100000001b3L;
        }
        return hash;
    }

    /** The finalizer of SplitMix64. */
    private static long mix(long value) {
        long mixed = (value ^ (value >>> 30)) * 0xbf58476d1ce4e5b9L;
        mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
        return mixed ^ (mixed >>> 31);
    }
}
