import { MathUtils, OrthographicCamera, PerspectiveCamera, Quaternion, Vector3 } from "three";
import { OrbitControls } from "three/addons/controls/OrbitControls.js";

/** The far plane's distance over the near one's. */
const DEPTH_RANGE = 1e7;

/** The camera, which orbits under the user's hand or stands where it is put. */
export class Eye {
  #rig = new PerspectiveCamera();
  #flat = new OrthographicCamera();
  #shot;
  #near;

  /** Nothing is drawn that is nearer than the share `near` of the distance to the target. */
  constructor(canvas, up, near) {
    this.#near = near;
    this.#rig.up.fromArray(up);
    this.controls = new OrbitControls(this.#rig, canvas);
    this.controls.listenToKeyEvents(window);
  }

  /** A shot's tilt holds until the user next moves. */
  take(shot) {
    this.#shot = shot;
    this.controls.target.fromArray(shot.target);
    this.#rig.quaternion.fromArray(shot.rotation).normalize();
    this.#rig.position
      .set(0, 0, shot.focus)
      .applyQuaternion(this.#rig.quaternion)
      .add(this.controls.target);
  }

  /** The shot's picture is as large as it fits into this one, and in its middle. */
  camera(width, height) {
    const { lens, orthographic } = this.#shot;
    const scale = Math.min(width / lens.width, height / lens.height);
    const focus = this.#rig.position.distanceTo(this.controls.target);
    const near = orthographic ? -1000 * focus : this.#near * focus;
    const far = orthographic ? -near : near * DEPTH_RANGE;
    const x = (orthographic ? focus : near) / (scale * lens.fx);
    const y = (orthographic ? focus : near) / (scale * lens.fy);
    const cx = width / 2 + scale * (lens.cx - lens.width / 2);
    const cy = height / 2 + scale * (lens.cy - lens.height / 2);
    const frustum = [-cx * x, (width - cx) * x, cy * y, (cy - height) * y, near, far];

    // The controls slide the scene by this angle.
    this.#rig.fov = 2 * MathUtils.radToDeg(Math.atan(height / (2 * scale * lens.fy)));
    const camera = orthographic ? this.#flat : this.#rig;
    camera.position.copy(this.#rig.position);
    camera.quaternion.copy(this.#rig.quaternion);
    camera.projectionMatrix[orthographic ? "makeOrthographic" : "makePerspective"](...frustum);
    camera.updateMatrixWorld();
    Object.assign(camera, { near, far });
    return camera;
  }
}

/** The shot at a time. The path's shots are so close that straight lines join them. */
export function shotAt(path, seconds) {
  const after = path.findIndex((moment) => moment.seconds > seconds);
  if (after <= 0) {
    return path.at(after).shot;
  }
  const share = MathUtils.inverseLerp(path[after - 1].seconds, path[after].seconds, seconds);
  const [from, to] = [path[after - 1].shot, path[after].shot];
  const focal = MathUtils.lerp(from.lens.fx, to.lens.fx, share);
  return {
    target: new Vector3(...from.target).lerp(new Vector3(...to.target), share).toArray(),
    rotation: new Quaternion(...from.rotation)
      .slerp(new Quaternion(...to.rotation), share)
      .toArray(),
    focus: MathUtils.lerp(from.focus, to.focus, share),
    lens: { ...from.lens, fx: focal, fy: focal },
    orthographic: from.orthographic,
  };
}
