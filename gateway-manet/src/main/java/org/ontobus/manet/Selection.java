package org.ontobus.manet;

import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.ontobus.manet.subscribing.Interest;
import org.ontobus.ontology.Format;
import org.ontobus.ontology.problems.Code;
import org.ontobus.ontology.problems.Limits;
import org.ontobus.ontology.problems.RefusedException;
import org.ontobus.ontology.syntax.Escapes;
import org.ontobus.subscription.Filters;
import org.ontobus.subscription.Options;
import org.ontobus.subscription.sql.SqlParser;

/** Which events a subscription gets, and how. Immutable: each method gives a changed copy. */
public final class Selection {
    private final String type;
    private final String channel;
    private final String selector;
    private final @Nullable Format format;
    private final @Nullable String durable;

    private Selection(String type, String channel, String selector, @Nullable Format format, @Nullable String durable) {
        this.type = type;
        this.channel = channel;
        this.selector = selector;
        this.format = format;
        this.durable = durable;
    }

    /** A type with all its subtypes, by its name, prefixed name or IRI. {@code BaseEvent} gets everything. */
    public static Selection of(String type) {
        if (type.isBlank()) {
            throw new RefusedException(Code.UNKNOWN_TYPE, "a subscription needs a type, such as Hazard or BaseEvent");
        }
        return new Selection(type, "", "", null, null);
    }

    /** Only the channels that fit, such as {@code eu.#} or {@code *.de}. */
    public Selection channel(String pattern) {
        Channels.check(pattern, true);
        return new Selection(type, pattern, selector, format, durable);
    }

    /** Adds a JMS selector, as a node takes it. Throws a {@link RefusedException} if it is malformed. */
    public Selection where(String sql) {
        if (sql.isBlank()) {
            return this;
        }
        SqlParser.parse(sql, Limits.DEFAULT);
        var unused = Options.in(sql);
        return new Selection(
                type, channel, selector.isEmpty() ? sql : "(" + selector + ") AND (" + sql + ")", format, durable);
    }

    /** Adds an XPath filter. Throws a {@link RefusedException} if it is malformed. */
    public Selection xpath(String filter) {
        if (filter.isBlank()) {
            return this;
        }
        Filters.checkXPathSyntax(filter);
        return where("ob_xpath = " + Escapes.singleQuoted(filter));
    }

    /** Begins with the matching events that are in force on the grid, as soon as a gateway is in reach. */
    public Selection startingActive() {
        return where("ob_start = 'active'");
    }

    /** Also gets what supersedes or cancels an event that it got, matching or not. */
    public Selection following() {
        return where("ob_follow = true");
    }

    /** Skips what has expired by the time that the handler is free, but never a cancellation. */
    public Selection droppingExpired() {
        return where("ob_expired = 'drop'");
    }

    /** That of {@link Delivery#text()}. By default it is the selector's {@code ob_format}, or else JSON-LD. */
    public Selection format(Format wanted) {
        return new Selection(type, channel, selector, Delivery.writable(wanted), durable);
    }

    /** Has durable events kept for it while the peer is away. Subscribing again under this name resumes it. */
    public Selection durable(String name) {
        return new Selection(type, channel, selector, format, name);
    }

    Interest interest() {
        return new Interest(type, channel, selector, Map.of());
    }

    Format formatOr(Format otherwise) {
        return format == null ? otherwise : format;
    }

    @Nullable
    String durableName() {
        return durable;
    }
}
