beadwise_layer(viz
  PUBLIC beadwise::part
  PRIVATE Boost::headers VTK::CommonCore VTK::CommonDataModel VTK::IOXML)
find_file(CHART_JS chart.min.js PATH_SUFFIXES share/javascript/chart.js REQUIRED)
find_path(THREE_JS_DIR three.min.js PATH_SUFFIXES share/javascript/three REQUIRED)
beadwise_embed(beadwise_viz page_assets.inc page/page.css page/plots.js page/scenes.js
               ${CHART_JS} ${THREE_JS_DIR}/three.min.js ${THREE_JS_DIR}/examples/js/controls/OrbitControls.js
               ${THREE_JS_DIR}/examples/js/renderers/Projector.js ${THREE_JS_DIR}/examples/js/renderers/SVGRenderer.js)
