// Draws each figure.scene with three.js, so that dragging turns it. Without WebGL it is drawn as SVG.
(() => {
  "use strict";
  const [width, height] = [960, 560];
  const probe = document.createElement("canvas").getContext("webgl");

  function element(tag, className, text = "") {
    return Object.assign(document.createElement(tag), { className, textContent: text });
  }

  function surface(data) {
    const [places, colours] = [[], []];
    for (let i = 0; i < data.triangles.length; i += 10) {
      places.push(...data.triangles.slice(i, i + 9));
      const { r, g, b } = new THREE.Color(data.legend[data.triangles[i + 9]].colour);
      colours.push(r, g, b, r, g, b, r, g, b);
    }
    const geometry = new THREE.BufferGeometry();
    geometry.setAttribute("position", new THREE.Float32BufferAttribute(places, 3));
    geometry.setAttribute("color", new THREE.Float32BufferAttribute(colours, 3));
    geometry.computeVertexNormals();
    // What has axes may also have marks inside it.
    const glass = data.axes.length > 0;
    const look = { vertexColors: THREE.VertexColors, transparent: glass, opacity: glass ? 0.72 : 1 };
    return new THREE.Mesh(geometry, new THREE.MeshLambertMaterial({ ...look, side: glass ? THREE.FrontSide : THREE.DoubleSide }));
  }

  function line(from, to) {
    return new THREE.Line(new THREE.BufferGeometry().setFromPoints([from, to]), new THREE.LineBasicMaterial({ color: 0x333333 }));
  }

  function addAxes(scene, data, box, radius, labels) {
    const power = 10 ** Math.floor(Math.log10(radius / 4));
    const step = power * [1, 2, 5, 10].find((factor) => factor * power >= radius / 4);
    data.axes.forEach((title, k) => {
      const along = (value) => new THREE.Vector3().setComponent(k, value);
      const aside = new THREE.Vector3().setComponent(k === 2 ? 0 : 2, -radius / 50);
      const [low, high] = [box.min.getComponent(k) - radius / 8, box.max.getComponent(k) + radius / 4];
      scene.add(line(along(low), along(high)));
      labels.push({ at: along(high + radius / 9), node: element("span", "label title", title) });
      for (let i = Math.ceil(low / step); i * step <= high; ++i) {
        if (i === 0) continue;
        const at = along(i * step);
        scene.add(line(at.clone().sub(aside), at.clone().add(aside)));
        labels.push({ at: at.addScaledVector(aside, 2.5), node: element("span", "label", +(i * step).toPrecision(6)) });
      }
    });
  }

  function addDot(scene, at, colour, radius) {
    const dot = new THREE.Mesh(new THREE.SphereBufferGeometry(radius / 60, 8, 6), new THREE.MeshBasicMaterial({ color: colour }));
    dot.position.copy(at);
    scene.add(dot);
  }

  function show(figure) {
    const data = JSON.parse(figure.querySelector("script").textContent);
    const holder = figure.querySelector("div");
    const scene = new THREE.Scene();
    scene.background = new THREE.Color("#ffffff");
    const mesh = surface(data);
    const box = new THREE.Box3().setFromObject(mesh);
    const marks = [];
    for (let i = 0; i < data.marks.length; i += 4) marks.push([new THREE.Vector3().fromArray(data.marks, i), data.marks[i + 3]]);
    for (const [at] of marks) box.expandByPoint(at);
    const { center, radius } = box.getBoundingSphere(new THREE.Sphere());
    const labels = [];
    for (const [at, colour] of marks) addDot(scene, at, data.legend[colour].colour, radius);
    for (const { at, text } of data.labels) {
      const place = new THREE.Vector3(...at);
      const end = place.clone().add(new THREE.Vector3(0, 0, radius / 2));
      scene.add(line(place, end));
      labels.push({ at: end, node: element("span", "label title", text) });
    }
    addAxes(scene, data, box, radius, labels);

    const [half, aspect] = [(data.axes.length > 0 ? 0.8 : 1) * radius, width / height];
    const camera = new THREE.OrthographicCamera(-half * aspect, half * aspect, half, -half, radius, 9 * radius);
    camera.up.set(0, 0, 1);
    camera.position.set(3.4, -2.6, 2.2).multiplyScalar(radius).add(center);
    const lamp = new THREE.DirectionalLight(0xffffff, 0.45);
    scene.add(mesh, lamp, new THREE.AmbientLight(0xffffff, 0.6));
    const renderer = probe ? new THREE.WebGLRenderer({ antialias: true, preserveDrawingBuffer: true }) : new THREE.SVGRenderer();
    renderer.setPixelRatio(2);
    renderer.setSize(width, height);
    holder.append(renderer.domElement, ...labels.map((label) => label.node));

    const controls = new THREE.OrbitControls(camera, holder);
    // The wheel scrolls the page until the figure has been clicked.
    controls.enableZoom = false;
    holder.addEventListener("mousedown", () => (controls.enableZoom = true));
    holder.addEventListener("mouseleave", () => (controls.enableZoom = false));
    controls.target.copy(center);
    controls.addEventListener("change", () => {
      lamp.position.copy(camera.position).sub(center).setZ(camera.position.z - center.z + 2 * radius);
      renderer.render(scene, camera);
      for (const { at, node } of labels) {
        const { x, y } = at.clone().project(camera);
        Object.assign(node.style, { left: `${50 + 50 * x}%`, top: `${50 - 50 * y}%` });
      }
    });
    controls.update();

    for (const { label, colour } of data.legend.filter((key) => key.label)) {
      const key = element("span", "key", label);
      key.prepend(element("i", ""));
      key.firstChild.style.background = colour;
      figure.append(key, " ");
    }
  }

  document.querySelectorAll("figure.scene").forEach(show);
})();
