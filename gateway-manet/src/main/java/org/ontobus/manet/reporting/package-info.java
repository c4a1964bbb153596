/** Records a simulated run as it goes, and shows it as one web page. */
@NullMarked
package org.ontobus.manet.reporting;

import org.jspecify.annotations.NullMarked;
