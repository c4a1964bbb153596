/** JMS selectors: SQL-92 conditions on an event's properties and its message's, with XPath and options as terms. */
@ApiStatus.Internal
@NullMarked
package org.ontobus.subscription.sql;

import org.jetbrains.annotations.ApiStatus;
import org.jspecify.annotations.NullMarked;
