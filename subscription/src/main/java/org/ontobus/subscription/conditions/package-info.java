/** The one form that every filter language compiles to, and how it is evaluated on an event. */
@NullMarked
package org.ontobus.subscription.conditions;

import org.jspecify.annotations.NullMarked;
