// Draws each figure.plot from its description with Chart.js.
(() => {
  "use strict";
  const [width, height] = [470, 400];

  function datasets(plot) {
    let next = 0;
    return plot.series.map(({ label, style, points }) => {
      const colour = label ? plot.palette[next++ % plot.palette.length] : "#999";
      return {
        label,
        data: points.map(([x, y]) => (style === "bars" ? x : { x, y })),
        borderColor: colour,
        backgroundColor: style === "points" ? colour + "99" : colour,
        borderWidth: style === "points" ? 0 : 2,
        borderDash: style === "dashed" ? [6, 4] : [],
        showLine: style !== "points",
        pointRadius: style === "points" ? 3.5 : 0,
        pointHitRadius: 5,
      };
    });
  }

  // Widens one axis until a unit is as long on both.
  function equalise(chart) {
    const { x, y } = chart.scales;
    const perPixel = Math.max((x.max - x.min) / x.width, (y.max - y.min) / y.height);
    for (const [scale, pixels] of [[x, x.width], [y, y.height]]) {
      const middle = (scale.min + scale.max) / 2;
      Object.assign(chart.options.scales[scale.id], {
        min: middle - (perPixel * pixels) / 2,
        max: middle + (perPixel * pixels) / 2,
      });
    }
    chart.update();
  }

  for (const figure of document.querySelectorAll("figure.plot")) {
    const plot = JSON.parse(figure.querySelector("script").textContent);
    const bars = plot.categories.length > 0;
    const canvas = Object.assign(document.createElement("canvas"), { width, height });
    figure.querySelector("div").append(canvas);
    const axis = (text) => ({ title: { display: text !== "", text }, ticks: { includeBounds: false } });
    const chart = new Chart(canvas, {
      type: bars ? "bar" : "scatter",
      data: { labels: plot.categories, datasets: datasets(plot) },
      options: {
        animation: false,
        responsive: false,
        devicePixelRatio: 2,
        locale: "en",
        indexAxis: bars ? "y" : "x",
        scales: { x: axis(plot.x), y: { ...axis(plot.y), beginAtZero: plot.from_zero } },
        plugins: { legend: { labels: { boxWidth: 14, filter: (item) => item.text !== "" } } },
      },
    });
    if (plot.equal) equalise(chart);
  }
})();
