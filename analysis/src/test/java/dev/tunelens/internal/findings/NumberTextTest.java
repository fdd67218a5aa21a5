package dev.tunelens.internal.findings;

import static org.assertj.core.api.Assertions.assertThat;

import dev.tunelens.internal.base.Words;
import dev.tunelens.internal.model.runs.Level;
import dev.tunelens.internal.model.runs.NumberText;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Locale;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.IntRange;

class NumberTextTest {
  @Property(seed = "1", tries = 3000)
  void digitsRoundAsBigDecimalDoes(
      @ForAll @IntRange(min = -99_999, max = 99_999) int digits,
      @ForAll @IntRange(min = 3, max = 12) int decimals,
      @ForAll @IntRange(min = 3, max = 5) int significant) {
    BigDecimal number = BigDecimal.valueOf(digits, decimals);
    assertThat(NumberText.digits(number.doubleValue(), significant))
        .isEqualTo(Level.format(number.round(new MathContext(significant))));
  }

  @Property(seed = "1", tries = 1000)
  void anExactNumberReadsBackTheSame(@ForAll long bits, @ForAll double usual) {
    for (double value : new double[] {Double.longBitsToDouble(bits), usual}) {
      if (Double.isFinite(value) && value != 0) {
        assertThat(Double.parseDouble(NumberText.exact(value))).isEqualTo(value);
      }
    }
  }

  @Property(seed = "1", tries = 300)
  void thousandsAreGroupedAsFormatterDoes(@ForAll long n) {
    assertThat(Words.number(n)).isEqualTo(String.format(Locale.ROOT, "%,d", n));
  }
}
