/** Says why a filter does or does not take an event, in its own terms. */
@NullMarked
package org.ontobus.subscription.explaining;

import org.jspecify.annotations.NullMarked;
