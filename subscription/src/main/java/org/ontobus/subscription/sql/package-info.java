/** JMS selectors: SQL-92 conditions on an event's properties and its message's, with XPath and options as terms. */
@NullMarked
package org.ontobus.subscription.sql;

import org.jspecify.annotations.NullMarked;
