package org.ontobus.broker.artemis.storing;

import java.util.Map;
import java.util.Set;
import org.apache.activemq.artemis.api.core.Message;
import org.apache.activemq.artemis.api.core.SimpleString;
import org.apache.activemq.artemis.core.filter.Filter;
import org.apache.activemq.artemis.selector.filter.Filterable;

/** Picks messages by their ids in the journal. */
public record Among(Set<Long> ids) implements Filter {
    @Override
    public boolean match(Message message) {
        return ids.contains(message.getMessageID());
    }

    @Override
    public boolean match(Map<String, String> map) {
        return false;
    }

    @Override
    public boolean match(Filterable filterable) {
        return false;
    }

    @Override
    public SimpleString getFilterString() {
        return SimpleString.of("certain messages");
    }
}
