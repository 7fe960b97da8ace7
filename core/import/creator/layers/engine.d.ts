// The scripts beside this file are checked against these few declarations, as the engine is not installed.
declare const cc: { Class(members: object & ThisType<any>): unknown; [name: string]: any };

declare module 'cc' {
  export const _decorator: { ccclass(name: string): ClassDecorator; property(options: object): PropertyDecorator };
  export const director: { root: { batcher2D: unknown } | null };
  export const sys: { isNative: boolean };
  export class Component {
    node: unknown;
  }
  export class Label extends Component {}
  export class Mask extends Component {}
  export class Sprite extends Component {}
}
