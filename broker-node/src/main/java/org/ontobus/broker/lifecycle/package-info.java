/** Keeps what is in force, what has been ended, and what the subscriptions that follow have got. */
@NullMarked
package org.ontobus.broker.lifecycle;

import org.jspecify.annotations.NullMarked;
