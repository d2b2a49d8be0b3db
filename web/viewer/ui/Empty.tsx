import type { ReactNode } from "react";

export function Empty({ title, children }: { title: string; children?: ReactNode }) {
  return (
    <div className="empty">
      <strong>{title}</strong>
      {children && <p>{children}</p>}
    </div>
  );
}

export function CaptureHint() {
  return (
    <>
      Run with <code>--capture all</code> for pictures of every step.
    </>
  );
}
