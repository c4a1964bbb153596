/** Turns a resolved XPath filter into a condition. */
@NullMarked
package org.ontobus.subscription.planning;

import org.jspecify.annotations.NullMarked;
